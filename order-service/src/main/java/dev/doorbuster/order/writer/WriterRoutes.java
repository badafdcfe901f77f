package dev.doorbuster.order.writer;

import dev.doorbuster.common.jobs.RunningSales;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Pauses the writer alone, on every instance: sales go on, and their claims queue up to the backlog limit. */
@RestController
@RequestMapping("/api/v1/admin/writer")
record WriterRoutes(WriterSwitch writerSwitch, RunningSales running) {
    record State(@NotNull Boolean paused) {}

    @GetMapping
    State read() {
        return new State(writerSwitch.readAndHoldPaused());
    }

    @PutMapping
    State set(@Valid @RequestBody State state) {
        writerSwitch.setPaused(state.paused());
        running.wakeJobs();
        return state;
    }
}
