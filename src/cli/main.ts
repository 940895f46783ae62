#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { ShapefitError } from '../index.js';
import { PACKAGE } from '../support/package.js';
import { addApply } from './commands/apply.js';
import { addClassify } from './commands/classify.js';
import { addCompare } from './commands/compare.js';
import { addEvaluate } from './commands/evaluate.js';
import { addIndex } from './commands/index.js';
import { addMatrix } from './commands/matrix.js';
import { addPrototypes } from './commands/prototypes.js';
import { addRegister } from './commands/register.js';
import { addSearch } from './commands/search.js';
import { addServe } from './commands/serve.js';
import { addWorker } from './commands/worker.js';
import { note } from './terminal.js';

const BAD_INPUT = 1;
const WRONG_CALL = 2;

function exitStatus(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode && WRONG_CALL;
  if ((error as NodeJS.ErrnoException).code === 'EPIPE') return 0; // as in `shapefit ... | head`
  if (!(error instanceof ShapefitError)) throw error;
  note(error.message);
  return error.code === 'INVALID_OPTION' ? WRONG_CALL : BAD_INPUT;
}

const { version, description } = PACKAGE;
const program = new Command('shapefit').description(description).version(version).exitOverride();
for (const add of [
  addCompare,
  addMatrix,
  addEvaluate,
  addIndex,
  addSearch,
  addClassify,
  addPrototypes,
  addRegister,
  addApply,
  addServe,
  addWorker,
])
  add(program);

process.exitCode = await program.parseAsync().then(() => 0, exitStatus);
