package dev.doorbuster.order.mail;

import dev.doorbuster.common.jobs.JobThreads;
import dev.doorbuster.common.jobs.RunningSales;
import dev.doorbuster.common.ledger.BuyerEmails;
import dev.doorbuster.common.ledger.OrderTable;
import dev.doorbuster.common.ledger.SaleTable;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.springframework.boot.autoconfigure.condition.ConditionalOnExpression;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** A shop without mail has none of these jobs. The demo's receivers are not listed, since they have no server to fail. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnExpression(MailSettings.IS_ON)
class MailConfiguration {
    /** A receiver of events has 20 s. */
    private static final Duration LONGEST_CONNECTION = Duration.ofSeconds(18);

    @Bean
    SendMails sendMails(
            MailSettings settings,
            DemoMails demoMails,
            OrderTable orders,
            SaleTable sales,
            BuyerEmails emails,
            FindNews findNews,
            WriteMail writer,
            MeterRegistry metrics,
            Clock clock) {
        SmtpServer server = settings.server();
        Supplier<MailChannel> channels =
                () -> server == null ? demoMails.channel() : new SmtpConnection(server, LONGEST_CONNECTION);
        return new SendMails(channels, orders, sales, emails, findNews, writer, metrics, clock);
    }

    @Bean
    MailReceiver mailsOfOrders(MailSettings settings, BuyerEmails emails, SendMails mails, PlannedMailTable planned) {
        List<String> types = List.of("order.created", "order.paid", "order.shipped", "refund.due");
        return new MailReceiver(MailReceiver.OF_ORDERS, types, !settings.keepsMails(), emails, mails, planned);
    }

    @Bean
    MailReceiver mailsOfLostTickets(
            MailSettings settings, BuyerEmails emails, SendMails mails, PlannedMailTable planned) {
        List<String> types = List.of("ticket.lost");
        return new MailReceiver(MailReceiver.OF_LOST_TICKETS, types, !settings.keepsMails(), emails, mails, planned);
    }

    @Bean
    SendPlannedMails sendPlannedMails(
            PlannedMailTable table,
            AwaitAddresses addresses,
            SendMails mails,
            RunningSales running,
            JobThreads threads,
            Clock clock) {
        return new SendPlannedMails(table, addresses, mails, running, threads, clock);
    }
}
