FROM python:3.11-slim
WORKDIR /app
COPY . .
RUN pip install --no-cache-dir --constraint requirements.txt . \
    && useradd --system ergo \
    && install --directory --owner ergo --mode 700 /data
USER ergo
ENV ERGO_HOME=/data OPENBLAS_NUM_THREADS=1
