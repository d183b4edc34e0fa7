// Preloaded into a server: SIGUSR2 moves its clock ten minutes ahead, and the next one moves it back.
const realNow = Date.now;
let offset = 0;
Date.now = () => realNow() + offset;
process.on('SIGUSR2', () => (offset = offset ? 0 : 10 * 60_000));
