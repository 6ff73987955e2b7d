import { markup } from '@isoline/charts';
import { type Block, blockOf } from '@isoline/report';
import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';

export const Panel = (props: {
  title: string;
  /** Goes beside the title. */
  aside?: ComponentChildren;
  children: ComponentChildren;
}) => (
  <section class="panel" aria-label={props.title}>
    <header>
      <h2>{props.title}</h2>
      {props.aside && <div class="note">{props.aside}</div>}
    </header>
    {props.children}
  </section>
);

/** Part of a report, as the report itself has it. Its template escapes all text. */
export function Blocks({ blocks }: { blocks: readonly Block[] }) {
  const html = useMemo(() => markup`${blocks.map(blockOf)}`.text, [blocks]);
  return <div class="blocks" dangerouslySetInnerHTML={{ __html: html }} />;
}

/** Figures with their names. One without a value is left out. */
export const Facts = ({ facts }: { facts: Record<string, ComponentChildren> }) => (
  <dl class="facts">
    {Object.entries(facts).map(
      ([name, value]) =>
        value !== null && (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ),
    )}
  </dl>
);
