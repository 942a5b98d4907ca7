import { FileError, messageOf } from '@reef/core/errors';
import { readText } from '@reef/core/read-file';
import type { XmlElement } from '@rgrove/parse-xml';

/** A package with thousands of tests lists each one. */
const XML_LIMIT_MB = 16;

/** The root of a problem.xml. */
export async function readProblemXml(path: string): Promise<XmlElement> {
  const [text, { parseXml }] = await Promise.all([readText(path, XML_LIMIT_MB), import('@rgrove/parse-xml')]);
  let root: XmlElement | null;
  try {
    root = parseXml(text).root;
  } catch (error) {
    throw new FileError(path, (name) => `${name} is not valid XML: ${messageOf(error).split('\n')[0]}.`);
  }
  if (root !== null && elementsAt(root, 'judging/testset').length > 0) return root;
  throw new FileError(
    path,
    (name) => `${name} has no test set, so it is not Polygon's. Reef reads no other problem.xml.`,
  );
}

/** The elements at a route such as "tests/test". */
export function elementsAt(from: XmlElement, route: string): XmlElement[] {
  let found = [from];
  for (const step of route.split('/'))
    found = found.flatMap(({ children }) =>
      children.filter((child): child is XmlElement => 'name' in child && child.name === step),
    );
  return found;
}

export function textAt(from: XmlElement, route: string): string | undefined {
  return elementsAt(from, route)[0]?.text.trim();
}
