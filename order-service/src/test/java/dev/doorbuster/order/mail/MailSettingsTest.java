package dev.doorbuster.order.mail;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing here opens a connection. */
class MailSettingsTest {
    private static final String FROM = "orders@shop.example";

    @Test
    void theLoginIsDecodedAndNeverPrinted() {
        MailSettings settings =
                new MailSettings("smtps://a%40b:hush+%2F:x@mail.example", "茶店 <orders@shop.example>", false);
        SmtpServer server = settings.server();

        assertThat(server.user).isEqualTo("a@b");
        assertThat(server.password).isEqualTo("hush+/:x");
        assertThat(server.sender.getPersonal()).isEqualTo("茶店");
        assertThat(server).hasToString("mail.example:465");
        assertThat(settings.toString()).doesNotContain("hush");
    }

    @ParameterizedTest
    @CsvSource({
        "smtp://u:p@mail.example, true",
        "smtp://u:p@127.0.0.1.mail.example, true",
        "smtp://u:p@127.0.0.1:2525, false",
        "smtp://u:p@[::1], false",
        "smtp://mail.example, false"
    })
    void aPasswordLeavesTheMachineOnlyEncrypted(String url, String required) {
        assertThat(SmtpServer.parse(url, FROM).clientProperties())
                .containsEntry("mail.smtp.starttls.enable", "true")
                .containsEntry("mail.smtp.starttls.required", required);
    }

    @ParameterizedTest
    @CsvSource({"smtps://mail.example, true", "smtp://u:p@mail.example, true", "smtp://mail.example, false"})
    void theCertificateIsCheckedUnlessPlainTextWouldDo(String url, boolean checked) {
        Properties client = SmtpServer.parse(url, FROM).clientProperties();

        assertThat(client).containsEntry("mail.smtp.ssl.checkserveridentity", String.valueOf(checked));
        assertThat(client.containsKey("mail.smtp.ssl.trust")).isEqualTo(!checked);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "mail.example",
                "http://u:hush@mail.example",
                "smtp://u:hush@x@mail.example",
                "smtp://u:hush%zz@mail.example",
                "smtp://hush@mail.example",
                "smtp://u:hush@mail.example:99999",
                "smtp://u:hush@mail.example?tls=false"
            })
    void aBadUrlIsNamedButNotRepeated(String url) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new MailSettings(url, FROM, false))
                .withMessageContaining("DOORBUSTER_SMTP_URL")
                .withMessageNotContaining("hush")
                .withNoCause();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "Tea Shop", "a@shop.example, b@shop.example"})
    void theSenderIsOneAddress(String from) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new MailSettings("smtp://mail.example", from, false))
                .withMessageContaining("DOORBUSTER_MAIL_FROM");
    }
}
