package dev.doorbuster.cli.http;

import java.net.URI;
import java.time.Duration;
import java.util.function.Consumer;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import org.apache.hc.core5.concurrent.FutureCallback;
import org.apache.hc.core5.http.ConnectionClosedException;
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

/** Opens connections to one server. One thread serves them all, because the services may need the other cores. */
public final class Client implements AutoCloseable {

    /** Each of thousands of connections has three such buffers. A longer message passes through in parts. */
    private static final int BUFFER_BYTES = 2048;

    final HttpHost server;
    final Timeout timeout;
    final long maxAnswerBytes;
    private final Timeout connectTimeout;
    private final AsyncRequester requester;

    /** A request fails if nothing is sent or received for {@code timeout}, or if its answer's body is too long. */
    public Client(URI url, Duration connectTimeout, Duration timeout, long maxAnswerBytes) {
        this.server = HttpHost.create(url);
        this.connectTimeout = Timeout.of(connectTimeout);
        this.timeout = Timeout.of(timeout);
        this.maxAnswerBytes = maxAnswerBytes;
        IOReactorConfig config =
                IOReactorConfig.custom().setIoThreadCount(1).setTcpNoDelay(true).build();
        requester = new AsyncRequester(protocol(), config, null, null, null, null, null, null, null);
        requester.start();
    }

    /** The connection opens when it is first used. */
    public Connection newConnection() {
        return new Connection(this);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback is told the result.
    void connect(Consumer<IOSession> onOpen, Consumer<Exception> onFailure) {
        try {
            requester.requestSession(server, connectTimeout, null, callback(onOpen, onFailure));
        } catch (IOReactorShutdownException e) {
            onFailure.accept(e);
        }
    }

    static <T> FutureCallback<T> callback(Consumer<T> onResult, Consumer<Exception> onFailure) {
        return new FutureCallback<>() {
            @Override
            public void completed(T result) {
                onResult.accept(result);
            }

            @Override
            public void failed(Exception cause) {
                onFailure.accept(cause);
            }

            @Override
            public void cancelled() {
                onFailure.accept(new ConnectionClosedException());
            }
        };
    }

    private IOEventHandlerFactory protocol() {
        var http = new ClientHttp1StreamDuplexerFactory(
                HttpProcessorBuilder.create()
                        .addAll(RequestTargetHost.INSTANCE, RequestContent.INSTANCE)
                        .build(),
                Http1Config.custom().setBufferSize(BUFFER_BYTES).build(),
                CharCodingConfig.DEFAULT);
        if (!URIScheme.HTTPS.same(server.getSchemeName())) {
            return (session, attachment) -> new ClientHttp1IOEventHandler(http.create(session));
        }
        TlsStrategy tls = new BasicClientTlsStrategy(
                SSLContexts.createSystemDefault(),
                SSLBufferMode.DYNAMIC,
                (endpoint, engine) -> checkHostName(engine),
                null);
        return (session, attachment) -> {
            tls.upgrade(session, server, null, timeout, null);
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
