"""The routes of reviews."""

from flask import Response, request

from tachiai_bots.api import review_schemas
from tachiai_bots.api.simulations import Lab, asker_of
from tachiai_bots.runs import admission, queries
from tachiai_bots.runs.wakeups import wake_a_worker
from tachiai_lab.review.plan import verified
from tachiai_shared.games import InvalidInput
from tachiai_shared.http.routes import Call, Reply, Routes
from tachiai_shared.http.schemas import WaitQuery
from tachiai_shared.http.side_process import run_aside

routes = Routes[Lab, str]("Reviews")


def _read_sent_record(call: Call[Lab, str]) -> admission.Asked | None:
    body = call.body
    if "record" not in body:
        return None
    try:
        record = verified(body["record"])
    except InvalidInput as fault:
        raise InvalidInput(f"record.{fault.field}".rstrip("."), fault.message) from None
    return admission.read_record(record, body.get("tried"))


@routes.add(
    "POST /v1/reviews",
    body=review_schemas.NewReview,
    answers={200: review_schemas.Review, 202: review_schemas.Review, 204: None},
    token="optional",
    scope="play",
    problems=(404, 409),
    prepare=_read_sent_record,
)
def create_review(call: Call[Lab, str]) -> Reply:
    """Review a match that is over, or a record.

    A record is reviewed once, whoever asks: the answer is 200 if its report is there, and else 202.
    Only starting a review takes a token. With `tried`, the report has only that one decision.
    """
    lab, asked = call.context, call.prepared
    if asked is None:
        record = lab.matchmaker.record(call.body["match"], request.headers.get("Authorization"))
        asked = run_aside(admission.read_record, record, call.body.get("tried"))
    with lab.engine.connect() as connection:
        is_known = admission.is_reviewed(connection, asked.review_id)
    if not is_known:
        if not call.body.get("start", True):
            return Response(status=204)
        admission.admit_review(lab.engine, asked, asker_of(call))
        wake_a_worker(lab.celery)
    review = queries.review(lab.engine, asked.review_id)
    return review, 200 if review["report"] else 202, {"Location": f"/v1/reviews/{review['id']}"}


@routes.add(
    "GET /v1/reviews/{id}",
    query=WaitQuery,
    answers={200: review_schemas.Review},
    token="optional",
    scope="read",
)
def get_review(call: Call[Lab, str], id: str) -> Reply:
    """Get a review's progress, and at the end its report.

    Anyone who has the id may. `wait` works as it does for a simulation.
    """
    if call.query["wait"]:
        call.context.watchers.wait(id, call.query["wait"], "review")
    return queries.review(call.context.engine, id)
