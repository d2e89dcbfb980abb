// Waits until the page has stopped changing.

/** Longer than a tick of a scripted animation. */
const GLANCE = 18;
const LULL = 80;

/** @param {number} time */
const pause = (time) => new Promise((done) => setTimeout(done, time));

/** A frame that is out of sight is never drawn. */
export const drawn = (limit = 250) =>
  Promise.race([
    new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    pause(limit),
  ]);

const isAnimating = () =>
  document.getAnimations().some((animation) => {
    const end = Number(animation.effect?.getComputedTiming().endTime);
    const { effect } = animation;
    if (animation.playState !== "running" || !(end <= 1000)) return false;
    const frames = effect instanceof KeyframeEffect ? effect.getKeyframes() : [];
    // A button that only changes its colour has nothing more to show.
    const moves =
      /opacity|transform|translate|scale|height|width|top|left|right|bottom|visib|grid/i;
    return Object.keys(frames[0] ?? {}).some((key) => moves.test(key) && !/color/i.test(key));
  });

/**
 * Timers run in order, so after `linger` the page's shorter ones have fired, however busy it is.
 * @param {number} linger @param {number} limit
 */
export async function quiet(linger, limit) {
  let changed = false;
  const notice = () => {
    changed = true;
  };
  const observer = new MutationObserver(notice);
  observer.observe(document, {
    subtree: true,
    childList: true,
    attributes: true,
    characterData: true,
  });
  addEventListener("scroll", notice, true);
  const deadline = performance.now() + linger + limit;
  await pause(Math.max(linger, GLANCE));
  while ((changed || isAnimating()) && performance.now() < deadline) {
    changed = false;
    await pause(LULL);
  }
  observer.disconnect();
  removeEventListener("scroll", notice, true);
}
