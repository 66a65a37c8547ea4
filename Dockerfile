# Both stages must have the same Python, as the first one's environment is copied to the second.
ARG PYTHON_IMAGE=python:3.11-slim-bookworm

FROM ${PYTHON_IMAGE} AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
RUN apt-get update && apt-get install -y --no-install-recommends gcc libc6-dev
WORKDIR /source

# The locked dependencies come first, so that a change to the code reuses these layers.
COPY requirements/ requirements/
RUN python -m venv /opt/build && /opt/build/bin/pip install -r requirements/build.txt
RUN python -m venv --without-pip /opt/app \
    && /opt/build/bin/pip --python /opt/app/bin/python install --no-deps -r requirements/run.txt

COPY . .
RUN /opt/build/bin/pip wheel --no-deps --no-build-isolation --wheel-dir /opt/wheel . \
    && /opt/build/bin/pip --python /opt/app/bin/python install --no-deps /opt/wheel/*.whl \
    && /opt/build/bin/pip --python /opt/app/bin/python check

FROM ${PYTHON_IMAGE}
RUN useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin solitaire \
    && install -d -o solitaire /data
COPY --from=build /opt/app /opt/app
# The data folder is used only when there is no REDIS_URL.
ENV PATH=/opt/app/bin:$PATH PYTHONUNBUFFERED=1 SOLITAIRE_DATA_DIR=/data
USER 10001
EXPOSE 8000
ENTRYPOINT ["solitaire-api"]
CMD ["serve", "--host", "0.0.0.0"]
