const QUANTITIES = [1, 10, 25];

interface Props {
  value: number;
  onChange: (quantity: number) => void;
}

export function QuantityPicker({ value, onChange }: Props) {
  return (
    <div className="segments" role="group" aria-label="Quantity">
      {QUANTITIES.map((quantity) => (
        <button key={quantity} aria-pressed={quantity === value} onClick={() => onChange(quantity)}>
          ×{quantity}
        </button>
      ))}
    </div>
  );
}
