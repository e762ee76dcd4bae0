import { useNotices } from '../game/notices.ts';
import { Goods } from '../ui/Goods.tsx';

export function Notices() {
  return (
    <div className="notices" role="log" aria-label="Notices">
      {useNotices().map(({ id, text, tone = 'good', gained }) => (
        <div key={id} className="callout" data-tone={tone}>
          {text}
          <Goods goods={gained} sign="+" />
        </div>
      ))}
    </div>
  );
}
