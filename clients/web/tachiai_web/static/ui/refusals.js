// Puts what went wrong into the reader's language.

import { t, tOr } from "../core/language.js";
import { Problem } from "../core/request.js";

export function wordProblem(problem) {
  if (!(problem instanceof Problem)) return t("problem.unexpected");
  if (problem.banned) return t("problem.banned");
  const { code, limit, reason, detail, retryAfter } = problem;
  const values = { ...problem, count: Math.ceil((retryAfter ?? 1) / 60) };
  const general = tOr(detail, `problem.${code}`, values);
  return tOr(tOr(general, `problem.${code}.${reason}`, values), `limit.${limit}`, values);
}
