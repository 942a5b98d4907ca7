import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { replayHtml, reportHtml } from './html.ts';

const DATA = /(?<=<script type="application\/json" id="data">).*?(?=<\/script)/is;

describe.each([
  ['a report', (text) => ({ test: { errors: [{ message: text }] } }), reportHtml],
  ['a replay', (text) => ({ title: text, steps: [{ pictures: [{ values: { [text]: text } }] }] }), replayHtml],
])('in %s', (_, dataWith, htmlOf) => {
  test.each(['</script><b>bold</b>', '</SCRIPT >', '<!--<script>', '\\u003c "$&" &lt;', '상어\u2028\0\ud800'])(
    'the text %j reaches the page unchanged, and only as data',
    (text) => {
      const html = Buffer.from(htmlOf(dataWith(text))).toString();
      const [json] = DATA.exec(html);
      expect(json).not.toContain('<');
      expect(JSON.parse(json)).toEqual(dataWith(text));
      expect(html.replace(DATA, '')).toBe(htmlOf(dataWith('')).replace(DATA, ''));
    },
  );

  test("the policy allows the page's own script and style, and nothing else", () => {
    const html = htmlOf(dataWith(''));
    const [script, style] = [/<script>(.*?)<\/script/is, /<style>(.*?)<\/style/is].map((element) =>
      createHash('sha256').update(element.exec(html)[1]).digest('base64'),
    );
    expect(/"Content-Security-Policy" content="(.*?)"/.exec(html)[1]).toBe(
      `default-src 'none'; script-src 'sha256-${script}'; style-src 'sha256-${style}'`,
    );
  });
});
