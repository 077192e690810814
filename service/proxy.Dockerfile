# The configuration is copied in, as a bind mount would keep a mode that nginx's user may not read.
FROM nginx:1.30-alpine
COPY service/nginx.conf /etc/fivedice/nginx.conf
RUN chmod -R a+rX /etc/fivedice
USER 101:101
