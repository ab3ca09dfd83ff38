/** The fewest steps across, so that a young line does not stretch over the whole width. */
const leastSteps = 20;

/** The course of a figure, from zero to its peak, with the newest value at the right. */
export function Sparkline({
  values,
  height,
  color = "var(--accent)",
}: {
  values: number[];
  height: number;
  color?: string;
}) {
  const steps = Math.max(values.length - 1, leastSteps);
  const first = steps - (values.length - 1);
  const peak = Math.max(...values, 1);
  const points = values.map((value, i) => `${first + i},${height - 1 - (value / peak) * (height - 2)}`).join(" ");
  return (
    <svg
      width="100%"
      height={height}
      viewBox={`0 0 ${steps} ${height}`}
      preserveAspectRatio="none"
      display="block"
      aria-hidden
    >
      <path d={`M0,${height - 1} H${steps}`} stroke="var(--line)" vectorEffect="non-scaling-stroke" />
      {values.some(Boolean) && (
        <>
          <polygon points={`${first},${height - 1} ${points} ${steps},${height - 1}`} fill={color} opacity={0.14} />
          <polyline points={points} fill="none" stroke={color} strokeWidth={1.5} vectorEffect="non-scaling-stroke" />
        </>
      )}
    </svg>
  );
}
