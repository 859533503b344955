/** Gives grading what only the layers above it can do. Each is loaded when it is first needed. */
import { faultSearch } from './grading/fault-search.ts';

faultSearch.find = async (wanted) => (await import('./exploring/witnesses.ts')).faultsShownByCalls(wanted);
