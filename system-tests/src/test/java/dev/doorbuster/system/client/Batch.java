package dev.doorbuster.system.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.common.batch.RequestBatch;
import dev.doorbuster.system.harness.TestStack;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Sends requests to one instance in one batch, as a gateway does with those that happen to wait together. */
public final class Batch {
    private static final Pattern ORDER = Pattern.compile("/orders/([^/]+)");

    private Batch() {}

    /** An answer with the status 0 means that the gateway would send the request again by itself. */
    public static List<Answer> send(String service, RequestBatch.Kind kind, Request... requests) {
        List<RequestBatch.Member> members =
                Stream.of(requests).map(Batch::member).toList();
        Answer reply = Caller.anonymous()
                .at(TestStack.instance(service, 0))
                .post("")
                .path(RequestBatch.PATH + kind)
                .json(new RequestBatch(members))
                .sendOnceUnchecked()
                .is(200);
        return RequestBatch.readReply(reply.body().getBytes(UTF_8)).stream()
                .map(answer -> new Answer("a member of " + kind, answer.status(), reply.headers(), answer.json()))
                .toList();
    }

    private static RequestBatch.Member member(Request request) {
        Matcher order = ORDER.matcher(request.path());
        return RequestBatch.Member.of(
                request.method() + " " + request.path(),
                order.find() ? order.group(1) : "",
                request.headers(),
                request.body().getBytes(UTF_8));
    }
}
