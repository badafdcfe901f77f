package dev.doorbuster.order.payment;

import java.util.List;
import org.springframework.beans.factory.BeanFactory;

/** Lets the simulation report payments, whose classes are package-private. */
public record PaymentSteps(BeanFactory beans) {
    public void receive(List<Payment> reported) {
        beans.getBean(ReceivePayment.class).receive(reported);
    }
}
