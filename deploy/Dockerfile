# One image for every service. From the project's root:
#   docker build --file deploy/Dockerfile --tag stoneage .

FROM python:3.14-slim AS build
WORKDIR /source
COPY pyproject.toml requirements-dev.lock README.md ./
COPY shared shared
COPY services services
RUN python -m venv /opt/stoneage \
    && /opt/stoneage/bin/pip install --no-cache-dir --constraint requirements-dev.lock ".[s3]"

FROM python:3.14-slim
RUN groupadd --gid 10001 stoneage \
    && useradd --uid 10001 --gid 10001 --no-create-home --home-dir /var/lib/stoneage stoneage \
    && install --directory --owner 10001 --group 10001 /var/lib/stoneage /var/lib/stoneage/archive
COPY --from=build /opt/stoneage /opt/stoneage
ENV PATH=/opt/stoneage/bin:$PATH
# By number, so that Kubernetes can tell that it is not root.
USER 10001:10001
EXPOSE 8000
ENTRYPOINT ["stoneage"]
CMD ["--help"]
