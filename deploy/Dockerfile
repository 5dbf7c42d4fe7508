# From the top of the checkout: docker build -f deploy/Dockerfile -t powergrid .
FROM python:3.11-slim AS build
RUN python -m venv /opt/powergrid
COPY requirements/site.txt /src/requirements/
RUN /opt/powergrid/bin/pip install --no-cache-dir --require-hashes -r /src/requirements/site.txt
COPY . /src
RUN /opt/powergrid/bin/pip install --no-cache-dir --no-deps /src

FROM python:3.11-slim
RUN useradd --system --uid 10001 powergrid && install -d -o powergrid -m 700 /data
COPY --from=build /opt/powergrid /opt/powergrid
ENV PATH=/opt/powergrid/bin:$PATH POWERGRID_DATA=/data PYTHONUNBUFFERED=1
USER powergrid
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["powergrid"]
CMD ["serve", "--host", "0.0.0.0"]
