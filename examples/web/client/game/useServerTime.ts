import { useEffect, useState } from 'react';
import { useGame } from './context.ts';

const TICK_MS = 200;

/** The game's time, ticking. It follows the server's clock, whatever this device's says. */
export function useServerTime(): number {
  const { state, clockOffset } = useGame();
  const [deviceTime, setDeviceTime] = useState(() => Date.now());

  useEffect(() => {
    const timer = setInterval(() => setDeviceTime(Date.now()), TICK_MS);
    return () => clearInterval(timer);
  }, []);
  return Math.max(deviceTime + clockOffset, Date.parse(state.as_of));
}
