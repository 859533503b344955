import { GradewrightError, gradeSubmission, JavaRandom, loadAssignment } from 'gradewright';

const assignment = loadAssignment('lab');
const result = await gradeSubmission('work/bob', assignment);
const refusal = await gradeSubmission('nowhere', 'lab').catch((error) => error instanceof GradewrightError);
console.log(JSON.stringify({ name: assignment.name, title: assignment.title, die: new JavaRandom(33).nextInt(6), refusal, result }));
