import { Markup, markup } from '@isoline/charts';
import type { Block, Figure, Report, Table } from './document';
import { FRAGMENT_STYLE, STYLE } from './style';

/** How every report begins, by which one can be told from another file. */
export const HTML_START = '<!doctype html>\n<!-- An Isoline report -->\n';

/** One page that needs no other file, and runs no script. */
export function htmlOf({ title, subtitle, sections }: Report): string {
  const body = sections.map(
    ({ title, blocks }) => markup`<section><h2>${title}</h2>\n${blocks.map(blockOf)}</section>\n`,
  );
  const page = markup`<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${new Markup(STYLE)}</style>
</head>
<body>
<header><p class="brand">Isoline</p><h1>${title}</h1><p>${subtitle}</p></header>
<main>${body}</main>
</body>
</html>
`;
  return HTML_START + page.text;
}

/** A report for a page that is not ours, such as a notebook. Its tables and colours are the page's. */
export function fragmentOf({ title, sections }: Report): string {
  const body = sections.map(
    ({ title, blocks }) => markup`<h4>${title}</h4>\n${blocks.map(blockOf)}`,
  );
  return markup`<div class="isoline"><style>${new Markup(FRAGMENT_STYLE)}</style><h3>${title}</h3>\n${body}</div>`
    .text;
}

/** `BLOCK_STYLE` goes with it. */
export function blockOf(block: Block): Markup {
  switch (block.kind) {
    case 'text':
    case 'note':
      return markup`<p class="${block.kind}">${block.text}</p>\n`;
    case 'code':
      return markup`<pre tabindex="0">${block.text}</pre>\n`;
    case 'facts':
      return markup`<dl>${block.facts.map(([name, value]) => markup`<dt>${name}</dt><dd>${value}</dd>`)}</dl>\n`;
    case 'figures':
      return markup`<div class="figures">${block.figures.map(figureOf)}</div>\n`;
    case 'table':
      return tableIn(block);
  }
}

function figureOf({ name, caption, svg }: Figure): Markup {
  const address = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  return markup`<figure><figcaption><span>${caption}</span><a download="${name}.svg" href="${address}">Save SVG</a></figcaption>${new Markup(svg)}</figure>\n`;
}

function tableIn({ columns, rows }: Table): Markup {
  const align = (column: number): Markup | false =>
    columns[column].isNumeric && markup` class="number"`;
  const cellOf = (cell: string, column: number): Markup => {
    const [value, interval] = columns[column].isNumeric ? cell.split(/(?= \[)/) : [cell];
    return markup`<td${align(column)}>${value}${interval && markup`<small>${interval}</small>`}</td>`;
  };
  const head = columns.map(({ heading }, column) => markup`<th${align(column)}>${heading}</th>`);
  const body = rows.map((row) => markup`<tr>${row.map(cellOf)}</tr>\n`);
  return markup`<div class="table" tabindex="0"><table><thead><tr>${head}</tr></thead><tbody>\n${body}</tbody></table></div>\n`;
}
