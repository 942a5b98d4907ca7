import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { assetPath } from '@reef/core/assets';
import type { Results } from '@reef/results/read-results';
import type { Replay } from '@reef/results/replay-document';

export function reportHtml(results: Results): string {
  return page('Reef report', 'report-page.js', results);
}

export function replayHtml(replay: Replay): string {
  return page('Reef replay', 'replay-page.js', replay);
}

/** Users' text goes in only as JSON, which the page puts into text nodes. The policy forbids any other script, and the network. */
function page(title: string, scriptName: string, data: unknown): string {
  const [script, style] = [scriptName, 'page.css'].map((name) => readFileSync(assetPath(name), 'utf8'));
  const digest = (text: string) => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src ${digest(script)}; style-src ${digest(style)}">
<title>${title}</title>
<style>${style}</style>
</head>
<body>
<noscript>This page needs JavaScript.</noscript>
<main></main>
<script type="application/json" id="data">${JSON.stringify(data).replaceAll('<', '\\u003c')}</script>
<script>${script}</script>
</body>
</html>
`;
}
