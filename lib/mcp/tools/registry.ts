import type { Tool } from '../tool';
import { listProjects } from './list-projects';
import { selectProject } from './select-project';

/** In the order that models see them, triage first. */
export const TOOLS: Tool[] = [listProjects, selectProject];
