# Gradewright with its toolchains and the sandbox. docs/how-to/install.md says how to run it.
FROM debian:trixie-slim

COPY . /tmp/gradewright
RUN bash /tmp/gradewright/docker/install.sh

USER grader
WORKDIR /work
ENV LANG=C.UTF-8
EXPOSE 8700
ENTRYPOINT ["grade-in-container"]
CMD ["doctor"]
