/** Numbers, smallest first. */
export class MinHeap {
  readonly #items: number[] = [];

  push(item: number): void {
    const items = this.#items;
    let index = items.length;
    while (index > 0) {
      const parent = items[(index - 1) >> 1] ?? 0;
      if (parent <= item) break;
      items[index] = parent;
      index = (index - 1) >> 1;
    }
    items[index] = item;
  }

  pop(): number | undefined {
    const items = this.#items;
    const smallest = items[0];
    const item = items.pop();
    if (item === undefined || items.length === 0) return smallest;
    let index = 0;
    for (let child = 1; child < items.length; child = 2 * index + 1) {
      if (child + 1 < items.length && (items[child + 1] ?? 0) < (items[child] ?? 0)) child++;
      const smaller = items[child] ?? 0;
      if (smaller >= item) break;
      items[index] = smaller;
      index = child;
    }
    items[index] = item;
    return smallest;
  }
}
