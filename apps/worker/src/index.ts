export { startWorker, type Worker, type WorkerOptions } from './worker.ts';
export { runTask } from './run-task.ts';
