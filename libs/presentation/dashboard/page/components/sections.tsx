import type { Section } from '@isoline/report';
import { Blocks, Panel } from './panel';

/** A panel for each. */
export const Sections = ({ sections }: { sections: readonly Section[] }) => (
  <>
    {sections.map(({ title, blocks }) => (
      <Panel key={title} title={title}>
        <Blocks blocks={blocks} />
      </Panel>
    ))}
  </>
);
