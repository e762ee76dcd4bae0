interface Props {
  label: string;
  value: number;
  max: number;
  text: string;
}

export function Meter({ label, value, max, text }: Props) {
  return (
    <label className="meter">
      <span>{label}</span>
      <b>{text}</b>
      <progress value={value} max={max} />
    </label>
  );
}
