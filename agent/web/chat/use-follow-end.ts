import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

const NEAR_END_PX = 40;
const READER_EVENTS = ['pointerdown', 'keydown'];

/** Keeps a scroller at its end as it grows, until the reader leaves. A new `restart` resumes. */
export function useFollowEnd(restart: string | undefined): RefObject<HTMLDivElement | null> {
  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element?.firstElementChild || restart === undefined) return undefined;
    let isFollowing = true;
    let lastTop = element.scrollTop;
    const listening = new AbortController();
    const { signal } = listening;

    const onScroll = (): void => {
      const { scrollTop, scrollHeight, clientHeight } = element;
      if (scrollHeight - scrollTop - clientHeight < NEAR_END_PX) isFollowing = true;
      else if (scrollTop < lastTop) isFollowing = false;
      lastTop = scrollTop;
    };
    element.addEventListener('scroll', onScroll, { signal });
    // What the reader unfolds must not slide away from under them.
    for (const name of READER_EVENTS) {
      element.addEventListener(name, () => (isFollowing = false), { signal });
    }

    const observer = new ResizeObserver(() => {
      if (isFollowing) element.scrollTop = element.scrollHeight;
    });
    observer.observe(element);
    observer.observe(element.firstElementChild);
    return () => {
      observer.disconnect();
      listening.abort();
    };
  }, [restart]);
  return scroller;
}
