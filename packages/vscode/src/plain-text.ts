import { visible } from '@reef/core/visible';

/** In notifications and labels, the editor reads [text](link) as a link, which may run a command, and $(name) as an icon. */
export function plainText(text: string): string {
  return visible(text).replace(/(?<=[\]$])\(/g, '\u200a(');
}
