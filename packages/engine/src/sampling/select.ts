/** The index of the first greatest value, or -1 if none is above -Infinity. */
export function indexOfGreatest(values: Float32Array): number {
  let best = -1;
  let greatest = -Infinity;
  for (let index = 0, { length } = values; index < length; index++) {
    const value = values[index] ?? -Infinity;
    if (value > greatest) {
      greatest = value;
      best = index;
    }
  }
  return best;
}

/**
 * Going from the greatest value down, the one at which their count or their sum reaches `target`; the least if it
 * never does. A quickselect: it takes linear time, and reorders `values`.
 */
export function cutoff(values: Float32Array, measure: 'count' | 'sum', target: number): number {
  let [low, high, missing] = [0, values.length, target];
  for (;;) {
    const pivot = values[(low + high) >> 1] ?? 0;
    let [above, below, sumAbove] = [low, high, 0];
    for (let index = low; index < below; ) {
      const value = values[index] ?? 0;
      if (value > pivot) {
        sumAbove += value;
        values[index++] = values[above] ?? 0;
        values[above++] = value;
      } else if (value < pivot) {
        values[index] = values[--below] ?? 0;
        values[below] = value;
      } else index++;
    }
    const greater = measure === 'sum' ? sumAbove : above - low;
    const equal = (below - above) * (measure === 'sum' ? pivot : 1);
    if (above > low && greater >= missing) high = above;
    else if (below === high || greater + equal >= missing) return pivot;
    else [low, missing] = [below, missing - greater - equal];
  }
}
