package dev.doorbuster.common.web;

import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.dao.RecoverableDataAccessException;
import org.springframework.dao.TransientDataAccessException;
import org.springframework.transaction.TransactionException;

/** Says whether a fault means that Redis or MySQL did not answer or is failing over, and is not a bug of ours. */
public final class Outage {
    private Outage() {}

    public static boolean is(@Nullable Throwable fault) {
        return fault != null
                && (fault instanceof TransientDataAccessException
                        || fault instanceof RecoverableDataAccessException
                        || fault instanceof DataAccessResourceFailureException
                        || fault instanceof TransactionException
                        || fault instanceof io.lettuce.core.RedisException
                        || fault instanceof CancellationException
                        || is(fault.getCause()));
    }
}
