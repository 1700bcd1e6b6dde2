// Puts what went wrong into the reader's language.

import { t, tOr } from "../core/language.js";
import { Problem } from "../core/request.js";

export function wordProblem(problem) {
  if (!(problem instanceof Problem)) return t("problem.unexpected");
  if (problem.banned) return t("problem.banned");
  const { code, limit, detail, retryAfter } = problem;
  const values = { ...problem, count: Math.ceil((retryAfter ?? 1) / 60) };
  return tOr(tOr(detail, `problem.${code}`, values), `limit.${limit}`, values);
}
