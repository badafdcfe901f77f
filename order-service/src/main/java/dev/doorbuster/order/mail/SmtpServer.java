package dev.doorbuster.order.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.mail.internet.InternetAddress;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Objects;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.springframework.web.util.UriUtils;

/** The mail server and the sender, as the settings name them. No complaint repeats the URL, which may hold a password. */
public final class SmtpServer {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(5);

    final String host;
    final int port;
    final @Nullable String user;
    final @Nullable String password;
    final InternetAddress sender;
    private final boolean tlsFromTheStart;

    private SmtpServer(URI url, InternetAddress sender) {
        this.tlsFromTheStart = url.getScheme().equalsIgnoreCase("smtps");
        this.host = url.getHost().replaceAll("[\\[\\]]", "");
        this.port = url.getPort() > 0 ? url.getPort() : tlsFromTheStart ? 465 : 25;
        String[] login = Objects.requireNonNullElse(url.getRawUserInfo(), "").split(":", 2);
        this.user = login.length == 2 ? UriUtils.decode(login[0], UTF_8) : null;
        this.password = login.length == 2 ? UriUtils.decode(login[1], UTF_8) : null;
        this.sender = sender;
    }

    static SmtpServer parse(String smtpUrl, String mailFrom) {
        URI url = smtpUrl(smtpUrl);
        if (url == null) {
            throw new IllegalArgumentException("Set DOORBUSTER_SMTP_URL to smtp://host:port or smtps://host:port, with"
                    + " nothing after the port. A login goes before the host, as user:password@. Percent-encode both"
                    + " of its parts: for example, @ is %40 and / is %2F.");
        }
        InternetAddress sender = Addresses.sender(mailFrom);
        if (sender == null) {
            throw new IllegalArgumentException("Set DOORBUSTER_MAIL_FROM to the one address that mails come from, such"
                    + " as orders@shop.example or Tea Shop <orders@shop.example>.");
        }
        return new SmtpServer(url, sender);
    }

    private static @Nullable URI smtpUrl(String text) {
        try {
            URI url = new URI(text);
            boolean valid = text.matches("(?i)smtps?://([^:@/?#]+:[^@/?#]+@)?[^@/?#]+/?")
                    && url.getHost() != null
                    && url.getPort() != 0
                    && url.getPort() <= 65_535;
            return valid ? url : null;
        } catch (URISyntaxException e) {
            return null;
        }
    }

    /** Connects and logs in, and sends nothing. The exception's message may be shown to an admin. */
    public void check(Duration limit) throws IOException {
        try (SmtpConnection connection = new SmtpConnection(this, limit)) {
            connection.open();
        }
    }

    String senderDomain() {
        return sender.getAddress().substring(sender.getAddress().indexOf('@') + 1);
    }

    Properties clientProperties() {
        boolean passwordLeavesTheMachine = password != null && !isLoopback(host);
        Properties all = new Properties();
        all.setProperty("mail.smtp.ssl.enable", String.valueOf(tlsFromTheStart));
        all.setProperty("mail.smtp.starttls.enable", String.valueOf(!tlsFromTheStart));
        all.setProperty("mail.smtp.starttls.required", String.valueOf(!tlsFromTheStart && passwordLeavesTheMachine));
        // A relay often has a certificate that it has made itself. If plain text would do, that is no reason to refuse
        // it.
        boolean anyCertificateWillDo = !tlsFromTheStart && password == null;
        all.setProperty("mail.smtp.ssl.checkserveridentity", String.valueOf(!anyCertificateWillDo));
        if (anyCertificateWillDo) {
            all.setProperty("mail.smtp.ssl.trust", "*");
        }
        all.setProperty("mail.smtp.connectiontimeout", String.valueOf(CONNECT_TIMEOUT.toMillis()));
        all.setProperty("mail.smtp.quitwait", "false");
        // The client would otherwise look up this machine's name, which can take long.
        all.setProperty("mail.smtp.localhost", senderDomain());
        return all;
    }

    static boolean isLoopback(String host) {
        return host.matches("(?i)localhost|127(\\.\\d{1,3}){3}|::1|\\[::1]");
    }

    /** The host and port, without the login. */
    @Override
    public String toString() {
        return host + ":" + port;
    }
}
