package dev.doorbuster.cli.rehearsal.traffic;

import java.net.URI;
import java.util.function.Consumer;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import org.apache.hc.core5.concurrent.FutureCallback;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.URIScheme;
import org.apache.hc.core5.http.config.CharCodingConfig;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.bootstrap.AsyncRequester;
import org.apache.hc.core5.http.impl.nio.ClientHttp1IOEventHandler;
import org.apache.hc.core5.http.impl.nio.ClientHttp1StreamDuplexerFactory;
import org.apache.hc.core5.http.nio.ssl.BasicClientTlsStrategy;
import org.apache.hc.core5.http.nio.ssl.TlsStrategy;
import org.apache.hc.core5.http.protocol.HttpProcessorBuilder;
import org.apache.hc.core5.http.protocol.RequestContent;
import org.apache.hc.core5.http.protocol.RequestTargetHost;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.reactor.IOEventHandlerFactory;
import org.apache.hc.core5.reactor.IOReactorConfig;
import org.apache.hc.core5.reactor.IOReactorShutdownException;
import org.apache.hc.core5.reactor.IOSession;
import org.apache.hc.core5.reactor.ssl.SSLBufferMode;
import org.apache.hc.core5.ssl.SSLContexts;
import org.apache.hc.core5.util.Timeout;

/** Opens sockets to one gateway. A single thread reads and writes them all, as it may share cores with the servers. */
final class Network implements AutoCloseable {

    /** How long the storefront waits for an answer. */
    static final Timeout TIMEOUT = Timeout.ofSeconds(20);

    private static final Timeout CONNECT_TIMEOUT = Timeout.ofSeconds(5);
    /** Each of thousands of connections has three such buffers. A longer message passes through in parts. */
    private static final int BUFFER_BYTES = 2048;

    private final HttpHost gateway;
    private final AsyncRequester requester;

    Network(URI url) {
        gateway = HttpHost.create(url);
        IOReactorConfig config =
                IOReactorConfig.custom().setIoThreadCount(1).setTcpNoDelay(true).build();
        requester = new AsyncRequester(protocol(gateway), config, null, null, null, null, null, null, null);
        requester.start();
    }

    HttpHost gateway() {
        return gateway;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback is told the result.
    void connect(Consumer<IOSession> onOpen, Consumer<Exception> onFailure) {
        try {
            requester.requestSession(gateway, CONNECT_TIMEOUT, null, new FutureCallback<>() {
                @Override
                public void completed(IOSession session) {
                    onOpen.accept(session);
                }

                @Override
                public void failed(Exception cause) {
                    onFailure.accept(cause);
                }

                @Override
                public void cancelled() {
                    onFailure.accept(new IOReactorShutdownException("the client has been closed"));
                }
            });
        } catch (IOReactorShutdownException e) {
            onFailure.accept(e);
        }
    }

    private static IOEventHandlerFactory protocol(HttpHost gateway) {
        var http = new ClientHttp1StreamDuplexerFactory(
                HttpProcessorBuilder.create()
                        .addAll(RequestTargetHost.INSTANCE, RequestContent.INSTANCE)
                        .build(),
                Http1Config.custom().setBufferSize(BUFFER_BYTES).build(),
                CharCodingConfig.DEFAULT);
        if (!URIScheme.HTTPS.same(gateway.getSchemeName())) {
            return (session, attachment) -> new ClientHttp1IOEventHandler(http.create(session));
        }
        TlsStrategy tls = new BasicClientTlsStrategy(
                SSLContexts.createSystemDefault(),
                SSLBufferMode.DYNAMIC,
                (endpoint, engine) -> checkHostName(engine),
                null);
        return (session, attachment) -> {
            tls.upgrade(session, gateway, null, TIMEOUT, null);
            return new ClientHttp1IOEventHandler(http.create(session));
        };
    }

    private static void checkHostName(SSLEngine engine) {
        SSLParameters parameters = engine.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        engine.setSSLParameters(parameters);
    }

    @Override
    public void close() {
        requester.close(CloseMode.IMMEDIATE);
    }
}
