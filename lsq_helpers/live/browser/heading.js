// Guesses where a hand will be, from a parabola through three of its recent positions.

const STRIDE = 45; // ms between the positions: nearer ones magnify the pixel's rounding
const CURVING = 0.9; // how far the parabola's bend is trusted

function createHeading() {
  let trail = [];
  const before = (later) => later && trail.findLast(({ time }) => time <= later.time - STRIDE);
  return {
    note: (position, time) => trail.push({ position, time }) > 100 && trail.shift(),
    forget: () => (trail = []),
    // The position `lead` ms after the last, or undefined if the hand has only begun to move.
    predict(lead) {
      const now = trail.at(-1);
      const middle = before(now) ?? trail[0];
      if (!now || now.time - middle.time < STRIDE / 3) return undefined;
      const first = before(middle);
      return now.position.map((value, axis) => {
        const speed = (from, to) => (to.position[axis] - from.position[axis]) / (to.time - from.time);
        const bend = first ? (speed(middle, now) - speed(first, middle)) / (now.time - first.time) : 0;
        return value + lead * (speed(middle, now) + CURVING * bend * (lead + now.time - middle.time));
      });
    },
  };
}
