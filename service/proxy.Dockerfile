# The configuration is copied in, as a bind mount would keep a mode that nginx's user may not read.
FROM nginx:1.30-alpine
COPY service/nginx.conf service/proxy.sh /etc/fivedice/
RUN chmod -R a+rX /etc/fivedice
USER 101:101
ENTRYPOINT ["sh", "/etc/fivedice/proxy.sh"]
