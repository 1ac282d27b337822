/**
 * For what the game can do without, where the browser forbids it.
 * @type {<Result>(action: () => Result) => Result | undefined}
 */
export function tolerantly(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}
