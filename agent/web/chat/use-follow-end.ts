import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

const NEAR_END_PX = 40;
const MARGIN_PX = 12;
/** The results of the last turn. */
const FRESH_RESULTS = '.entries > .panel:not(:has(~ .said))';

const endOf = ({ scrollHeight, clientHeight }: HTMLElement): number => scrollHeight - clientHeight;

/** The end, unless that hides the top of what matters most: a card, a finding or the last result. */
function restingPlace(element: HTMLElement): number {
  const results = [...element.querySelectorAll<HTMLElement>(FRESH_RESULTS)];
  const result =
    results.find((each) => each.matches('.card.open')) ??
    results.find((each) => each.querySelector('.findings li')) ??
    results.at(-1);
  return Math.min(endOf(element), (result?.offsetTop ?? Infinity) - MARGIN_PX);
}

/** Scrolls the transcript as it grows, until the reader takes over. A new `turnId` resumes. */
export function useFollowEnd(turnId: string | undefined): RefObject<HTMLDivElement | null> {
  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element?.firstElementChild || turnId === undefined) return undefined;
    let target: typeof endOf | undefined = restingPlace;
    let placedAt = element.scrollTop;
    const listening = new AbortController();
    const on = (name: string, listener: () => unknown): void =>
      element.addEventListener(name, listener, { signal: listening.signal });

    on('scroll', () => {
      if (element.scrollTop === placedAt) return;
      target = endOf(element) - element.scrollTop < NEAR_END_PX ? endOf : undefined;
    });
    // What the reader unfolds must not slide away from under them.
    on('click', () => (target = undefined));

    const observer = new ResizeObserver(() => {
      if (!target) return;
      element.scrollTop = target(element);
      placedAt = element.scrollTop;
    });
    observer.observe(element);
    observer.observe(element.firstElementChild);
    return () => {
      observer.disconnect();
      listening.abort();
    };
  }, [turnId]);
  return scroller;
}
