const Z = 1.96;

/** The 95% Wilson interval of the share that `count` is of `total`. */
export function wilsonInterval(count: number, total: number): [number, number] {
  const centre = count + Z ** 2 / 2;
  const spread = Z * Math.sqrt((count * (total - count)) / total + Z ** 2 / 4);
  const share = (part: number): number => part / (total + Z ** 2);
  return [count === 0 ? 0 : share(centre - spread), count === total ? 1 : share(centre + spread)];
}
