FROM python:3.11-slim

# LightGBM needs OpenMP.
RUN apt-get update \
    && apt-get install -y --no-install-recommends libgomp1 \
    && rm -rf /var/lib/apt/lists/*

ENV PIP_NO_CACHE_DIR=1 PIP_CONSTRAINT=/src/constraints.txt
COPY . /src
RUN pip install '/src[postgresql]'

# The database, the models and their caches all live under the home folder, which is the volume.
RUN useradd --uid 10001 --create-home --home-dir /data clozebot
USER clozebot
WORKDIR /data
VOLUME /data

CMD ["sh", "-c", "clozebot setup --judge && exec clozebot run"]
