// Plays a script in a process of its own, and prints how it went. A paused agent lives on until it is killed.
const [framework, script] = process.argv.slice(2);
const { play } = await import(`./frameworks/${framework}.ts`);
const played = await play(JSON.parse(script)).catch((error) => ({ error: error.message }));
console.log(JSON.stringify(played));
if (played.pause) process.stdin.resume();
