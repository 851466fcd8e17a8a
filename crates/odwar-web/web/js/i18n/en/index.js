import { app } from './app.js';
import { chaturaji } from './chaturaji.js';
import { chaturanga } from './chaturanga.js';
import { classics } from './classics.js';
import { coach } from './coach.js';
import { exact } from './exact.js';
import { exercise } from './exercise.js';
import { figures } from './figures.js';
import { game } from './game.js';
import { guide } from './guide.js';
import { history } from './history.js';
import { importDialog } from './import-dialog.js';
import { jetan } from './jetan.js';
import { lab } from './lab.js';
import { learn } from './learn.js';
import { library } from './library.js';
import { live } from './live.js';
import { makruk } from './makruk.js';
import { movement } from './movement.js';
import { picker } from './picker.js';
import { problems } from './problems.js';
import { puzzles } from './puzzles.js';
import { recordProblems } from './record-problems.js';
import { report } from './report.js';
import { ruleProblems } from './rule-problems.js';
import { site } from './site.js';
import { tour } from './tour.js';
import { workshop } from './workshop.js';

export const translations = {
  ...app,
  ...chaturaji,
  ...chaturanga,
  ...classics,
  ...coach,
  ...exact,
  ...exercise,
  ...figures,
  ...game,
  ...guide,
  ...history,
  ...importDialog,
  ...jetan,
  ...lab,
  ...learn,
  ...library,
  ...live,
  ...makruk,
  ...movement,
  ...picker,
  ...problems,
  ...puzzles,
  ...recordProblems,
  ...report,
  ...ruleProblems,
  ...site,
  ...tour,
  ...workshop,
};
