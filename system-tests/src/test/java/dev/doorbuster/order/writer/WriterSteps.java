package dev.doorbuster.order.writer;

import dev.doorbuster.common.jobs.RunningSales;
import org.springframework.beans.factory.BeanFactory;

/** Lets the simulation run the order writer, whose classes are package-private. */
public record WriterSteps(BeanFactory beans) {
    public void write() {
        beans.getBean(OrderWriter.class).wake(beans.getBean(RunningSales.class).read());
    }
}
