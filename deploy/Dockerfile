# One image for every part. From the root of the checkout:
#   docker build -f deploy/Dockerfile -t tachiai .

FROM python:3.11-slim AS build
RUN apt-get update && apt-get install -y --no-install-recommends gcc libc6-dev nodejs npm
RUN python -m venv /opt/tachiai
ENV PATH=/opt/tachiai/bin:$PATH
WORKDIR /source
COPY requirements/run.txt requirements/run.txt
RUN pip install --no-cache-dir --no-deps -r requirements/run.txt
COPY . .
RUN pip install --no-cache-dir --no-deps --no-build-isolation . -r requirements/fast.txt
# A failed compilation falls back to plain Python, which an image must not do unnoticed.
RUN tachiai --version | grep -F '(compiled)'
# The sandbox's runners, compiled for any processor of this architecture.
RUN python -P -m tachiai_lab.sandbox

FROM python:3.11-slim
RUN useradd --uid 10001 --user-group --create-home tachiai
COPY --from=build /opt/tachiai /opt/tachiai
ENV PATH=/opt/tachiai/bin:$PATH PYTHONUNBUFFERED=1
USER 10001:10001
WORKDIR /home/tachiai
EXPOSE 8000
ENTRYPOINT ["tachiai"]
CMD ["--help"]
