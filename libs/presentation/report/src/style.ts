import { CHART_STYLE } from '@isoline/charts';

/** The colours and the blocks, for any page that shows them. */
export const BLOCK_STYLE = `
:root {
  color-scheme: light dark;
  --ink: light-dark(#1b2028, #e3e7ed);
  --faint: light-dark(#5d6673, #9aa4b2);
  --rule: light-dark(#e1e4e9, #2d343e);
  --wash: light-dark(#f5f6f8, #1b2027);
  --accent: light-dark(#0072b2, #56b4e9);
}
.text, .note { max-width: 800px; }
.note { color: var(--faint); font-size: 13px; }
dl { display: grid; grid-template-columns: max-content 1fr; gap: 4px 28px; }
dt { color: var(--faint); }
dd { margin: 0; overflow-wrap: anywhere; }
pre { padding: 16px; overflow-x: auto; border-radius: 6px; background: var(--wash); font-size: 13px; }
.table { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: 13.5px; font-variant-numeric: tabular-nums; }
th, td { padding: 6px 10px; text-align: left; vertical-align: baseline; border-bottom: 1px solid var(--rule); }
th { border-bottom-color: var(--ink); }
tbody tr:hover { background: var(--wash); }
.number { text-align: right; white-space: nowrap; }
small { color: var(--faint); font-size: 12px; }
.figures { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(420px, 100%), 1fr)); gap: 28px 40px; margin-top: 20px; }
figure { width: 100%; max-width: 640px; margin: 0 auto; break-inside: avoid; }
figcaption { display: flex; justify-content: space-between; gap: 16px; margin-bottom: 6px; font-size: 13.5px; font-weight: 600; }
figcaption span { overflow-wrap: anywhere; }
figcaption a { color: var(--accent); font-size: 12px; font-weight: 400; white-space: nowrap; }
.chart { display: block; width: 100%; height: auto; }
${CHART_STYLE}
/* A drawing scrolls sideways before its text gets too small to read. */
@media (width < 560px) { figure { overflow-x: auto; } figcaption { position: sticky; left: 0; } figure .chart { min-width: 480px; } }
@media print { :root { color-scheme: light; } figcaption a { display: none; } }
`;

export const FRAGMENT_STYLE = `
.isoline dl { display: grid; grid-template-columns: max-content 1fr; gap: 2px 24px; }
.isoline dt, .isoline dd { float: none; width: auto; margin: 0; padding: 0; overflow-wrap: anywhere; }
.isoline .figures { display: flex; flex-wrap: wrap; gap: 16px 32px; }
.isoline figure { margin: 0; }
.isoline figcaption { display: flex; justify-content: space-between; gap: 16px; }
.isoline .note { opacity: 0.7; }
`;

export const STYLE = `${BLOCK_STYLE}body {
  max-width: 1080px;
  margin: 0 auto;
  padding: 48px 24px;
  font: 15px/1.5 system-ui, Helvetica, Arial, sans-serif;
  font-variant-ligatures: none;
  color: var(--ink);
  background: light-dark(#fff, #12161b);
}
header p { margin: 0; color: var(--faint); }
header .brand { color: var(--accent); font-size: 12px; font-weight: 700; letter-spacing: 0.14em; text-transform: uppercase; }
h1 { margin: 2px 0; font-size: 28px; line-height: 1.25; overflow-wrap: anywhere; }
h2 { margin: 44px 0 14px; font-size: 18px; }
`;
