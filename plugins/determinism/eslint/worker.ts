import { runAsWorker } from 'synckit';
import { problemsIn } from './problems.js';

runAsWorker(problemsIn);
