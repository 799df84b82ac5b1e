/** Keeps a feature that no weight reads from dividing by zero. */
const SMALLEST_GAIN = 1e-3;
/** Every feature counts as at least this share of the mean, since other text may wake one that calibration did not. */
const DAMPING = 0.02;

/**
 * Rotation spreads rounding error evenly over the features, though some matter far more than others. So each feature is
 * first multiplied by a gain, and its weights are divided by it.
 *
 * The error of a product is least where activations and weights come out the same size: the gain is the root of their
 * ratio. Both arguments are sums of squares, one for each feature.
 */
export function gainsOf(
  ofWeights: readonly Float32Array[],
  ofActivations: Float32Array = new Float32Array(),
): Float32Array {
  const sums = (ofWeights[0] ?? new Float32Array()).map((_, feature) =>
    ofWeights.reduce((sum, squares) => sum + (squares[feature] ?? 0), 0),
  );
  const weights = besideMean(sums).map((share) => Math.max(Math.sqrt(share), SMALLEST_GAIN));
  const activations = besideMean(ofActivations);
  return weights.map((size, feature) => Math.sqrt(size / Math.sqrt((activations[feature] ?? 1) + DAMPING)));
}

function besideMean(values: Float32Array): Float32Array {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  return values.map((value) => (mean > 0 && mean < Infinity ? value / mean : 1));
}
