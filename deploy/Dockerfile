# From the project's root: docker build -f deploy/Dockerfile -t lairkeep .
# BASE is any image of Debian 12 or 13. The result keeps only the libraries that the program loads.
ARG BASE=debian:13-slim

FROM ${BASE} AS build
WORKDIR /src
# A layer of its own, so that a change to the sources does not install the packages again.
COPY scripts/packages.sh scripts/
RUN bash -c 'source scripts/packages.sh && need_packages "${BUILD_PACKAGES[@]}"'
COPY . .
RUN ./dev build && deploy/image-root.sh build/lairkeep /image

FROM scratch
COPY --from=build /image /
ENV PATH=/usr/bin
USER 65532:65532
EXPOSE 50051 50052
ENTRYPOINT ["/usr/bin/lairkeep"]
