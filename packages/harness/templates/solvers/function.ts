export function __function__(a: number, b: number): number {
  return a + b;
}
