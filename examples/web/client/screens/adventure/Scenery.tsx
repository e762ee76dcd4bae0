const WIDTH = 1000;
const HEIGHT = 260;
const STARS = 40;
const RIDGES = [
  { top: 85, relief: 75, peaks: 11 },
  { top: 135, relief: 55, peaks: 16 },
  { top: 185, relief: 30, peaks: 24 },
];

/** A landscape that is the same for the same seed, in the theme's colours. */
export function Scenery({ seed }: { seed: number }) {
  const noise = (n: number) => Math.abs(Math.sin(seed * 78.233 + n * 12.9898) * 43_758.5453) % 1;
  const sun = { cx: 860 + noise(0) * 80, cy: 56 + noise(1) * 12 };

  return (
    <svg
      className="scenery"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      preserveAspectRatio="xMaxYMid slice"
      aria-hidden
    >
      {Array.from({ length: STARS }, (_, i) => (
        <circle
          key={i}
          className="star"
          cx={noise(i + 2) * WIDTH}
          cy={noise(-i - 1) * 140}
          r={0.5 + noise(i + 0.5)}
        />
      ))}
      {[72, 50, 30].map((radius) => (
        <circle key={radius} className="sun" {...sun} r={radius} opacity={radius > 30 ? 0.16 : 1} />
      ))}
      {RIDGES.map(({ top, relief, peaks }, depth) => {
        const points = Array.from(
          { length: peaks + 1 },
          (_, i) => `${(i * WIDTH) / peaks},${top + noise(top * (i + 1)) * relief}`,
        );

        return (
          <polygon
            key={top}
            fill={`var(--ridge-${depth})`}
            points={`0,${HEIGHT} ${points.join(' ')} ${WIDTH},${HEIGHT}`}
          />
        );
      })}
    </svg>
  );
}
