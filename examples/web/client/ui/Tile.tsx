import { Icon } from './Icon.tsx';

const BRIGHTEST_LEVEL = 10;

interface Props {
  kind: string;
  of: string;
  rarity?: string | null;
  level?: number;
}

/** A framed picture. An enhancement level adds a badge, and a glow that grows with it. */
export function Tile({ kind, of, rarity, level = 0 }: Props) {
  const style = { '--level': Math.min(level, BRIGHTEST_LEVEL) } as React.CSSProperties;

  return (
    <span className="tile" data-rarity={rarity} style={style} aria-hidden>
      <Icon kind={kind} of={of} />
      {level > 0 && (
        <span className="level-badge" key={level}>
          +{level}
        </span>
      )}
    </span>
  );
}
