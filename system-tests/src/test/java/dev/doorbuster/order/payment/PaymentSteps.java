package dev.doorbuster.order.payment;

import org.springframework.beans.factory.BeanFactory;
import java.util.List;
/** Lets the simulation report payments, whose classes are package-private. */
public record PaymentSteps(BeanFactory beans) {
    public void receive(List<Payment> reported) {
        beans.getBean(ReceivePayment.class).receive(reported);
    }
}
