-- The rows that kogut 0.2.0 wrote under the tests' secret, from pg_dump. Never edit or regenerate them.
CREATE TABLE check_chunks_1797638400 PARTITION OF check_chunks FOR VALUES FROM ('1797638400000') TO ('1797724800000');
CREATE TABLE check_chunks_1797724800 PARTITION OF check_chunks FOR VALUES FROM ('1797724800000') TO ('1797811200000');
CREATE TABLE log_batches_1797638400 PARTITION OF log_batches FOR VALUES FROM ('1797638400000') TO ('1797724800000');
CREATE TABLE log_batches_1797724800 PARTITION OF log_batches FOR VALUES FROM ('1797724800000') TO ('1797811200000');
CREATE TABLE metric_chunks_1797638400 PARTITION OF metric_chunks FOR VALUES FROM ('1797638400000') TO ('1797724800000');
CREATE TABLE metric_chunks_1797724800 PARTITION OF metric_chunks FOR VALUES FROM ('1797724800000') TO ('1797811200000');
CREATE TABLE run_details_1797638400 PARTITION OF run_details FOR VALUES FROM ('1797638400000') TO ('1797724800000');
CREATE TABLE run_details_1797724800 PARTITION OF run_details FOR VALUES FROM ('1797724800000') TO ('1797811200000');
CREATE TABLE runs_by_day_1795046400 PARTITION OF runs_by_day FOR VALUES FROM ('1795046400000') TO ('1799884800000');
CREATE TABLE runs_by_four_hours_1797465600 PARTITION OF runs_by_four_hours FOR VALUES FROM ('1797465600000') TO ('1798675200000');
CREATE TABLE runs_by_half_hour_1797638400 PARTITION OF runs_by_half_hour FOR VALUES FROM ('1797638400000') TO ('1797811200000');
CREATE TABLE runs_by_minute_1797757200 PARTITION OF runs_by_minute FOR VALUES FROM ('1797757200000') TO ('1797760800000');
CREATE TABLE runs_by_minute_1797768000 PARTITION OF runs_by_minute FOR VALUES FROM ('1797768000000') TO ('1797771600000');
CREATE TABLE series_by_day_1791590400 PARTITION OF series_by_day FOR VALUES FROM ('1791590400000') TO ('1802649600000');
CREATE TABLE series_by_hour_1797120000 PARTITION OF series_by_hour FOR VALUES FROM ('1797120000000') TO ('1798502400000');
CREATE TABLE span_batches_1797638400 PARTITION OF span_batches FOR VALUES FROM ('1797638400000') TO ('1797724800000');
CREATE TABLE span_batches_1797724800 PARTITION OF span_batches FOR VALUES FROM ('1797724800000') TO ('1797811200000');
CREATE TABLE span_traces_1797638400 PARTITION OF span_traces FOR VALUES FROM ('1797638400000') TO ('1797724800000');
CREATE TABLE span_traces_1797724800 PARTITION OF span_traces FOR VALUES FROM ('1797724800000') TO ('1797811200000');
INSERT INTO public.users (id, email, name, email_verified, image, role, password_hash, project_ids, created_at) VALUES
	('7ba6bed6f2d10caf', 'admin@acme.test', NULL, NULL, NULL, 'admin', '$argon2id$v=19$m=19456,t=2,p=1$xl+hOC6voHWzr4Lj9RJSeA$MwFrL6GQ9TywwDEFfyOi8YLC+Ybu07c20bkb8YtxY2s', NULL, 1797672600000),
	('be994fe610b9205c', 'editor1@acme.test', NULL, NULL, NULL, 'editor', '$argon2id$v=19$m=19456,t=2,p=1$sgcn8TxMGFa5sXzbopSvrQ$+DXgMpvMH0VLosN2I76TwcnGLxrAh2fP15KWCP4QZhw', NULL, 1797672600000),
	('12177561bca048ba', 'viewer2@acme.test', NULL, NULL, NULL, 'viewer', '$argon2id$v=19$m=19456,t=2,p=1$ate7GOUMxCQtw/kwWH83SQ$w1rrLoAGIzlM4ak69n+x81A9j+W7Tj/7oI5kyC1foNU', NULL, 1797672600000);
INSERT INTO public.projects (id, name, source, created_at, archived_at) VALUES
	('default', 'default', 'panel', 1798901349170, NULL),
	('0aa6b6fdd58f89f5', 'eu', 'panel', 1797672600000, NULL);
INSERT INTO public.incidents (id, project_id, group_key, service_id, service, host, title, detail, severity, opened_at, escalated_at, resolved_at, closed_at, close_reason, acknowledged_at, acknowledged_by, announced_at, relapses, longest_gap_ms, healthy_since, settles_at, round, news, paged_since, review_at, held_by, root_id, folded, stood_alone, waits_until, cause, impact) VALUES
	('d45bd2927d455c22', 'default', 'alert:rule:66cd98bef1dd9eb3:85v_eDnm1BWPP31c', NULL, NULL, NULL, 'backlog (mail)', 'Value 40 at {queue="mail"} · Rule: queue_depth > 30', 'warning', 1797769800000, NULL, NULL, NULL, NULL, NULL, NULL, 1797769800000, 0, 0, NULL, NULL, 1, NULL, 1797769800000, NULL, NULL, NULL, false, true, NULL, NULL, NULL),
	('689673d338c6aeba', 'default', 'service:661ee33040df46a8', '661ee33040df46a8', 'api', NULL, '50% of api requests fail', 'The budget burns 50× too fast over 5 min and 48× too fast over 1 h. Objective: 99% of requests succeed', 'critical', 1797769800000, NULL, NULL, NULL, NULL, 1797769860000, 'editor1@acme.test', 1797769860000, 0, 0, NULL, NULL, 1, NULL, 1797769860000, NULL, NULL, NULL, false, true, NULL, NULL, '{"requests": {"from": 1797769500000, "slow": 0, "total": 24, "until": 1797769860000, "failed": 12, "service": "api", "objectives": [{"kind": "availability", "withinMs": null, "burnRates": {"1h": 48.148148, "5m": 50, "6h": 46.666667, "15m": 50}, "budgetSpentPercent": 3636.363636363636}, {"kind": "latency", "withinMs": 200, "burnRates": {"1h": 0, "5m": 0, "6h": 0, "15m": 0}, "budgetSpentPercent": 0}], "slowPercent": 0, "failedPercent": 50}}');
INSERT INTO public.alerts (id, project_id, incident_id, key, severity, title, detail, service_id, service, check_id, started_at, cleared_at, clear_reason, host) VALUES
	('df84362d8585f1bd', 'default', 'd45bd2927d455c22', 'rule:66cd98bef1dd9eb3:85v_eDnm1BWPP31c', 'warning', 'backlog (mail)', 'Value 40 at {queue="mail"} · Rule: queue_depth > 30', NULL, NULL, NULL, 1797769800000, NULL, NULL, NULL),
	('40d9de6bfb725acb', 'default', '689673d338c6aeba', 'slo:661ee33040df46a8:availability', 'critical', '50% of api requests fail', 'The budget burns 50× too fast over 5 min and 48× too fast over 1 h. Objective: 99% of requests succeed', '661ee33040df46a8', 'api', NULL, 1797769800000, NULL, NULL, NULL);
INSERT INTO public.bulletins (id, project_id, automatic, title, impact, started_at, resolved_at, watched, healthy_since, longest_gap_ms, deleted) VALUES
	('0ffaeb26c752828a', 'default', false, 'Orders fail', 'outage', 1797769860000, NULL, false, NULL, 0, false);
INSERT INTO public.services (id, project_id, namespace, name, public, public_name, "group", hosts, repo, slo, source, created_at, archived_at, environment, workload_kind, category, types, last_seen_at) VALUES
	('2614873bee1e63f1', '0aa6b6fdd58f89f5', 'default', 'billing', false, NULL, NULL, '{}', NULL, NULL, 'panel', 1797672600000, NULL, NULL, NULL, 'application', '{}', NULL),
	('c30f4d346437b25e', 'default', 'default', 'db', false, NULL, NULL, '{}', NULL, NULL, 'telemetry', 1797676560000, NULL, NULL, NULL, 'database', '{postgres}', 1797769260000),
	('661ee33040df46a8', 'default', 'default', 'api', true, NULL, NULL, '{}', NULL, '{"latencyMs": 200}', 'panel', 1797672600000, NULL, NULL, NULL, 'application', '{}', 1797769800000),
	('44d01509358b67ca', 'default', 'default', 'web', false, NULL, NULL, '{}', NULL, NULL, 'panel', 1797672600000, NULL, NULL, NULL, 'application', '{}', 1797769800000);
INSERT INTO public.bulletin_updates (id, "position", bulletin_id, status, text, at, edited_at, by) OVERRIDING SYSTEM VALUE VALUES
	('0cbeecf8cd998575', 1, '0ffaeb26c752828a', 'investigating', 'Looking', 1797769860000, NULL, 'admin@acme.test');
INSERT INTO public.changes (id, serial, project_id, service_id, host, ts, kind, title, version, url, by, commit, ref, vercel_project, vercel_deployment, events, senders, last_told_at) OVERRIDING SYSTEM VALUE VALUES
	('7c18eb08ea359378', 1, 'default', '661ee33040df46a8', NULL, 1797676080000, 'deploy', 'Deploy v1.0', 'v1.0', NULL, NULL, NULL, NULL, NULL, NULL, '{"[\"api\",\"cc0b670f-d02f-4118-ab27-5755918cac9d\",\"deploy\",\"v1.0\"]"}', '{api}', 1797676080000),
	('bf3569891fdf097f', 2, 'default', '661ee33040df46a8', NULL, 1797768780000, 'deploy', 'Deploy v1.2', 'v1.2', NULL, NULL, NULL, NULL, NULL, NULL, '{"[\"api\",\"c6bffe6f-7bfa-47e8-9de8-589cca000f1e\",\"deploy\",\"v1.2\"]"}', '{api}', 1797768780000);
INSERT INTO public.channels (id, project_id, name, kind, sealed_input, services, severity, after_ms, digests, last_sent_at, last_error, last_error_at, source, created_at, archived_at) VALUES
	('ca101bc6cb365ea7', 'default', 'ops', 'webhook', 'AUt5291DKWADZkAuJr+3u7JOHuo8AKEqsMnlnZJ3l2D+ynR59m4ZWu2UoVvkvYaSXiWKKTpOLbTwWf2QT04d9Gls8qZ+IGh5TkmXj/UFDmDUWahk5OsVhl6hMUXW6QD8fnpF4QS1ZfD3r6XBHKi1Lg==', NULL, 'warning', 0, false, NULL, NULL, NULL, 'panel', 1797672600000, NULL),
	('05dd8fbb1bd85710', '0aa6b6fdd58f89f5', 'eu-ops', 'webhook', 'AaLoVBlMq9PU6YmTu6FduFdbmg551U+IVYUH0C+q6YZNlEn7o6dWv4NiCpaE0bWBk4VF3YyUbpgJKvLPoTw+BIncWVvWq277i9qphNA2NyuD02yWsYTGCP2hN9euKsnVeZnFoVqyC1t6wiJPyQCSerJrMg==', NULL, 'warning', 0, false, NULL, NULL, NULL, 'panel', 1797672600000, NULL);
INSERT INTO public.checks (id, serial, project_id, service_id, name, file_id, kind, target, every_ms, sealed_input, revision, status, status_since, known, cut_off, ran_at, last_detail, last_value, timings, expiry, expiring, source, created_at, archived_at, host_name, recheck_at, away) OVERRIDING SYSTEM VALUE VALUES
	('099f220a9b2904fa', 1, 'default', '44d01509358b67ca', 'home', NULL, 'http', 'http://127.0.0.1:9/', 30000, 'AewnePHxc1FiKKpTUjlYZL8yA7eUyl18SAFQT1CoYnxHZtxESA4g+q4ocCNPf9bfyDn4QgLjj+Cp0hVwfdKtjLe+PRaVHGGaWVZiEuJKvyHZneex8loYDDIsl7ToHmX9KJ3CO3omrBvDHjuQxuFVdHWUM0HbiuU=', 1, 'paused', 1797672600000, NULL, false, NULL, NULL, NULL, NULL, NULL, false, 'panel', 1797672600000, NULL, NULL, NULL, NULL),
	('4a4c9f357e853272', 2, '0aa6b6fdd58f89f5', '2614873bee1e63f1', 'backup', NULL, 'heartbeat', NULL, 172800000, 'AaH6OHrj8qYDuSs9NW+6pjdTrUsDfb1uqOMotFTVeqDivJq93kf8nF4YfiYqlfsX3iP9ws1LnrMe4wXqP9yI1Bn55jEpMtxCCBwZ57nUViHqhKHOct/2aX20jZPv7XM0MWv6bXRf/DRr', 1, 'pending', 1797672600000, NULL, false, NULL, NULL, NULL, NULL, NULL, false, 'panel', 1797672600000, NULL, NULL, NULL, NULL);
INSERT INTO public.check_chunks_1797638400 (start, series_id, samples, data) VALUES
	(1797674400000, 1, 5, '\x0205809bb2ddd16880c0a9070330800100'),
	(1797674400000, 2, 5, '\x0205809bb2ddd16880c0a907000201000e00');
INSERT INTO public.check_chunks_1797724800 (start, series_id, samples, data) VALUES
	(1797753600000, 1, 5, '\x020580d1adacd26880c0a90705f22580c70100'),
	(1797753600000, 2, 5, '\x020580d1adacd26880c0a907000201000e00');
INSERT INTO public.hosts (id, project_id, name, token_hash, alerts, source, created_at, archived_at) VALUES
	('ea0409fc60bb2fb7', 'default', 'web-1', '34d470baef4fcd1099b6b7af72f7c50149b40728a4b0ace10e07f8e80fc0c28b', '{}', 'panel', 1797672600000, NULL);
INSERT INTO public.counter_totals (name, labels, help, value) VALUES
	('kogut_ingest_accepted_total', '{"endpoint": "deploy"}', 'Incoming items that were stored', 2),
	('kogut_ingest_accepted_total', '{"endpoint": "otlp_logs"}', 'Incoming items that were stored', 4),
	('kogut_ingest_accepted_total', '{"endpoint": "otlp_metrics"}', 'Incoming items that were stored', 2),
	('kogut_ingest_accepted_total', '{"endpoint": "otlp_traces"}', 'Incoming items that were stored', 24),
	('kogut_ingest_accepted_total', '{"endpoint": "tracker"}', 'Incoming items that were stored', 10),
	('kogut_ingest_accepted_total', '{"endpoint": "agent"}', 'Incoming items that were stored', 12),
	('kogut_ingest_accepted_total', '{"endpoint": "remote_write"}', 'Incoming items that were stored', 30),
	('kogut_writer_commits_total', '{}', 'Commits of the batch writer', 28);
INSERT INTO public.dirty_marks (id, signal, bucket, data) OVERRIDING SYSTEM VALUE VALUES
	(19, 'runs', 1797769560000, '\x010108aec101'),
	(20, 'runs', 1797769620000, '\x01010ac6b901'),
	(21, 'runs', 1797769680000, '\x010108deb101'),
	(22, 'runs', 1797769740000, '\x010108f6a901'),
	(23, 'runs', 1797769800000, '\x0101088ea201'),
	(24, 'spans of default', 1797769740000, '\x01020010343464303135303933353862363763612101175b2268747470222c22222c22222c22617069222c22225d00a8b4068c02030001001034346430313530393335386236376361110105474554202f00f8c007900202010100000010343464303135303933353862363763610c010000f8c0079002020101000200103636316565333330343064663436613839012f5b226461746162617365222c22706f737467726573716c222c226f7264657273222c2264623a35343332222c22225d00b0ea01ec0103000100103636316565333330343064663436613833010b474554202f6f72646572730ca0e53c88020101010101010101020101010201010102010101020102010201020102010100000010363631656533333034306466343661382801000ca0e53c88020101010101010101020101010201010102010101020102010201020102010100');
INSERT INTO public.error_counts (site_id, span, start, group_id, count, newcomers) VALUES
	(1, 60000, 1797676200000, 'cfa38853fbb488ed', 1, 1),
	(1, 3600000, 1797674400000, 'cfa38853fbb488ed', 1, 1),
	(1, 86400000, 1797638400000, 'cfa38853fbb488ed', 1, 1),
	(1, 60000, 1797759000000, 'cfa38853fbb488ed', 1, 1),
	(1, 3600000, 1797757200000, 'cfa38853fbb488ed', 1, 1),
	(1, 86400000, 1797724800000, 'cfa38853fbb488ed', 2, 1),
	(1, 60000, 1797768900000, 'cfa38853fbb488ed', 1, 0),
	(1, 3600000, 1797768000000, 'cfa38853fbb488ed', 1, 0);
INSERT INTO public.error_groups (id, site_id, message, place, stack, first_seen, last_seen, visitors) VALUES
	('cfa38853fbb488ed', 1, 'TypeError: cart is null', 'https://acme.test/app.js:1:20', 'TypeError: cart is null
    at pay (https://acme.test/app.js:1:20)', 1797676200000, 1797768900000, 2);
INSERT INTO public.error_occurrences (group_id, ts, path, browser) VALUES
	('cfa38853fbb488ed', 1797676200000, '/cart', 'Chrome'),
	('cfa38853fbb488ed', 1797759000000, '/cart', 'Chrome'),
	('cfa38853fbb488ed', 1797768900000, '/cart', 'Chrome');
INSERT INTO public.error_reports (site_id, id, report) OVERRIDING SYSTEM VALUE VALUES
	(1, 4, '{"siteId":1,"groupId":"cfa38853fbb488ed","ts":1797769800000,"visitor":1439695925066689,"path":"/cart","browser":"Chrome","message":"TypeError: cart is null","place":"https://acme.test/app.js:1:20","stack":"TypeError: cart is null\n    at pay (https://acme.test/app.js:1:20)"}');
INSERT INTO public.error_visitors (site_id, group_id, visitor, first_at, last_at, minutes) VALUES
	(1, 'cfa38853fbb488ed', 3088135247420996, 1797676200000, 1797676200000, '{1797676200000}'),
	(1, 'cfa38853fbb488ed', 1439695925066689, 1797759000000, 1797768900000, '{1797759000000,1797768900000}');
INSERT INTO public.events (xid, topic, project_id, keys, created_at) VALUES
	('84470', 'invalidate', NULL, '{settings}', '2027-01-02 14:49:31.162798+00'),
	('84476', 'invalidate', NULL, '{projects,settings}', '2027-01-02 14:49:31.685637+00'),
	('84477', 'invalidate', NULL, '{settings}', '2027-01-02 14:49:31.889629+00'),
	('84482', 'invalidate', NULL, '{settings}', '2027-01-02 14:49:32.173591+00'),
	('84487', 'invalidate', NULL, '{settings}', '2027-01-02 14:49:32.287542+00'),
	('84488', 'invalidate', NULL, '{settings}', '2027-01-02 14:49:32.332891+00'),
	('84489', 'invalidate', NULL, '{settings}', '2027-01-02 14:49:32.36953+00'),
	('84490', 'invalidate', NULL, '{settings}', '2027-01-02 14:49:32.399115+00'),
	('84491', 'invalidate', NULL, '{settings}', '2027-01-02 14:49:32.423616+00'),
	('84492', 'revoked', NULL, '{7116fb0ba1a02ab0}', '2027-01-02 14:49:32.453979+00'),
	('84492', 'invalidate', NULL, '{settings}', '2027-01-02 14:49:32.453979+00'),
	('84493', 'channels', 'default', '{}', '2027-01-02 14:49:32.607875+00'),
	('84493', 'invalidate', 'default', '{settings,overview}', '2027-01-02 14:49:32.607875+00'),
	('84494', 'channels', '0aa6b6fdd58f89f5', '{}', '2027-01-02 14:49:32.643085+00'),
	('84494', 'invalidate', '0aa6b6fdd58f89f5', '{settings,overview}', '2027-01-02 14:49:32.643085+00'),
	('84495', 'checks', NULL, '{099f220a9b2904fa}', '2027-01-02 14:49:32.673989+00'),
	('84495', 'invalidate', 'default', '{overview,services,service:web,check:099f220a9b2904fa}', '2027-01-02 14:49:32.673989+00'),
	('84496', 'checks', NULL, '{4a4c9f357e853272}', '2027-01-02 14:49:32.729529+00'),
	('84496', 'invalidate', '0aa6b6fdd58f89f5', '{overview,services,service:billing,check:4a4c9f357e853272}', '2027-01-02 14:49:32.729529+00'),
	('84497', 'services', 'default', '{}', '2027-01-02 14:49:32.8153+00'),
	('84497', 'invalidate', 'default', '{overview,services,service:api}', '2027-01-02 14:49:32.8153+00'),
	('84498', 'invalidate', NULL, '{settings}', '2027-01-02 14:49:32.904739+00'),
	('84499', 'invalidate', 'default', '{*}', '2027-01-02 14:49:32.963561+00'),
	('84500', 'invalidate', 'default', '{pins,services,overview}', '2027-01-02 14:49:33.021037+00'),
	('84501', 'rules', NULL, '{}', '2027-01-02 14:49:33.077802+00'),
	('84501', 'invalidate', 'default', '{rules,rule:66cd98bef1dd9eb3}', '2027-01-02 14:49:33.077802+00'),
	('84502', 'holds', 'default', '{}', '2027-01-02 14:49:33.130271+00'),
	('84502', 'invalidate', 'default', '{holds,settings,incidents}', '2027-01-02 14:49:33.130271+00'),
	('84503', 'holds', 'default', '{}', '2027-01-02 14:49:33.177603+00'),
	('84503', 'invalidate', 'default', '{holds,settings,incidents}', '2027-01-02 14:49:33.177603+00'),
	('84505', 'invalidate', 'default', '{hosts,host:web-1}', '2027-01-02 14:49:33.230406+00'),
	('84507', 'invalidate', 'default', '{changes}', '2027-01-02 14:49:33.345249+00'),
	('84507', 'invalidate', 'default', '{services,overview}', '2027-01-02 14:49:33.345249+00'),
	('84517', 'invalidate', 'default', '{hosts,host:web-1}', '2027-01-02 14:49:33.639554+00'),
	('84527', 'invalidate', 'default', '{overview,services}', '2027-01-02 14:49:33.834705+00'),
	('84529', 'invalidate', 'default', '{overview,services}', '2027-01-02 14:49:33.945444+00'),
	('84553', 'invalidate', 'default', '{rules,rule:66cd98bef1dd9eb3}', '2027-01-02 14:49:34.318481+00'),
	('84555', 'invalidate', 'default', '{analytics}', '2027-01-02 14:49:34.455534+00'),
	('84556', 'invalidate', 'default', '{analytics}', '2027-01-02 14:49:34.511342+00'),
	('84565', 'invalidate', 'default', '{analytics}', '2027-01-02 14:49:34.832577+00'),
	('84570', 'invalidate', 'default', '{overview,services}', '2027-01-02 14:49:34.898313+00'),
	('84580', 'invalidate', 'default', '{hosts,host:web-1}', '2027-01-02 14:49:35.454829+00'),
	('84621', 'invalidate', 'default', '{analytics}', '2027-01-02 14:49:35.95847+00'),
	('84622', 'invalidate', 'default', '{analytics}', '2027-01-02 14:49:35.970783+00'),
	('84635', 'invalidate', 'default', '{analytics}', '2027-01-02 14:49:36.334952+00'),
	('84645', 'invalidate', 'default', '{changes}', '2027-01-02 14:49:36.815541+00'),
	('84645', 'invalidate', 'default', '{services,overview}', '2027-01-02 14:49:36.815541+00'),
	('84650', 'invalidate', 'default', '{hosts,host:web-1}', '2027-01-02 14:49:36.887377+00'),
	('84679', 'invalidate', 'default', '{analytics}', '2027-01-02 14:49:37.423547+00'),
	('84680', 'invalidate', 'default', '{analytics}', '2027-01-02 14:49:37.444281+00'),
	('84689', 'invalidate', 'default', '{analytics}', '2027-01-02 14:49:37.660362+00'),
	('84699', 'invalidate', 'default', '{hosts,host:web-1}', '2027-01-02 14:49:37.852856+00'),
	('84715', 'alerts', NULL, '{}', '2027-01-02 14:49:38.11698+00'),
	('84715', 'invalidate', 'default', '{rules,rule:66cd98bef1dd9eb3}', '2027-01-02 14:49:38.11698+00'),
	('84717', 'alerts', NULL, '{}', '2027-01-02 14:49:38.201355+00'),
	('84717', 'invalidate', 'default', '{services,overview,service:web,service:api}', '2027-01-02 14:49:38.201355+00'),
	('84719', 'invalidate', 'default', '{incidents,overview,incident:d45bd2927d455c22,incident:689673d338c6aeba}', '2027-01-02 14:49:38.223564+00'),
	('84719', 'outbox', NULL, '{}', '2027-01-02 14:49:38.223564+00'),
	('84719', 'recheck', 'default', '{44d01509358b67ca}', '2027-01-02 14:49:38.223564+00'),
	('84719', 'invalidate', 'default', '{incidents,overview,incident:689673d338c6aeba,incident:d45bd2927d455c22}', '2027-01-02 14:49:38.223564+00'),
	('84720', 'outbox', NULL, '{}', '2027-01-02 14:49:38.272309+00'),
	('84720', 'invalidate', 'default', '{incidents,overview,incident:689673d338c6aeba}', '2027-01-02 14:49:38.272309+00'),
	('84724', 'invalidate', 'default', '{incidents,overview,incident:689673d338c6aeba}', '2027-01-02 14:49:38.396037+00'),
	('84725', 'invalidate', 'default', '{incidents,overview,incident:689673d338c6aeba}', '2027-01-02 14:49:38.43271+00'),
	('84726', 'invalidate', 'default', '{incidents,overview,incident:689673d338c6aeba}', '2027-01-02 14:49:38.440632+00'),
	('84727', 'invalidate', NULL, '{bulletins}', '2027-01-02 14:49:38.454923+00');
INSERT INTO public.hit_batches (id, site_id, first_ts, last_ts, names, data) OVERRIDING SYSTEM VALUE VALUES
	(10, 1, 1797769800000, 1797769800000, '["/","news.test","Desktop","Chrome","Windows","letter"]', '\x01004314759550caef040100000200030405060000'),
	(11, 1, 1797769800000, 1797769800000, '["/cart","Desktop","Chrome","Windows"]', '\x01004314759550caef040100000000020304000000'),
	(12, 1, 1797769800000, 1797769800000, '["/cart","signup","{\"plan\":\"pro\"}","Desktop","Chrome","Windows"]', '\x01004314759550caef040102030000040506000000');
INSERT INTO public.holds (id, project_id, kind, scope, name, reason, starts, ends, repeat, weekdays, timezone, until, ended_at, over_by, saved_at, created_by, source, created_at, archived_at) VALUES
	('fafc096aa4c56f07', 'default', 'silence', 'all', NULL, NULL, 1797856200000, 1797859800000, NULL, NULL, NULL, NULL, NULL, 1797859800000, 1797672600000, 'admin@acme.test', 'panel', 1797672600000, NULL),
	('0cd1ac72ddcf03bf', 'default', 'maintenance', 'all', NULL, NULL, 1797942600000, 1797946200000, NULL, NULL, NULL, NULL, NULL, 1797946200000, 1797672600000, 'admin@acme.test', 'panel', 1797672600000, NULL);
INSERT INTO public.host_connections (host_id, kind, name, address, port, count, rtt_ms, first_seen_at, last_seen_at) VALUES
	('ea0409fc60bb2fb7', 'container', 'db', '127.0.0.1', 6379, 2, 1, 1797676200000, 1797769800000);
INSERT INTO public.host_listeners (host_id, seen_at, listeners) VALUES
	('ea0409fc60bb2fb7', 1797769800000, '[{"port": 5432, "owner": {"kind": "container", "name": "db"}, "address": "0.0.0.0"}]');
INSERT INTO public.host_readings (host_id, sampled_at, sample, summary, facts_at, facts) VALUES
	('ea0409fc60bb2fb7', 1797769800000, '{"cpu": {"busy": 13, "user": 13, "steal": 0, "iowait": 0, "system": 0}, "load": [0.5, 0.4, 0.3], "disks": [{"size": 107374182400, "type": "ext4", "used": 42949672960, "mount": "/", "device": "/dev/sda1", "inodes": 1000, "available": 64424509440, "inodesUsed": 10}], "memory": {"size": 8589934592, "used": 2147483648, "cached": 1073741824}, "network": [{"name": "eth0", "sent": 2000, "errors": 0, "received": 1000}], "containers": [{"cpu": 5, "name": "db", "image": "postgres:17", "state": "running", "health": null, "memory": 1073741824, "oomKills": 0, "restarts": 0, "memoryLimit": null}]}', '{"cpu": 13, "sent": 2000, "disks": [{"mount": "/", "percent": 40}], "memory": 25, "received": 1000, "containers": 1, "temperature": null}', 1797769800000, '{"os": "Debian 12", "arch": "x64", "cpus": 4, "bootId": "a-boot-of-its-own", "kernel": "6.1.0", "everyMs": 10000, "cpuModel": "A CPU", "hostname": "web-1", "addresses": ["10.0.0.5"], "agentVersion": "0.1.0", "instanceType": null, "uptimeSeconds": 3600}');
INSERT INTO public.host_rounds (id, latest_at, unbroken_since) VALUES
	(1, 1797769800000, 1797769800000);
INSERT INTO public.host_watches (id, project_id, silence, excused_until, examined_at, settings, memory, trended_at, trends) VALUES
	('ea0409fc60bb2fb7', 'default', NULL, NULL, 1797769800000, '{}', '{"growth": {"/": {"fast": 0, "slow": 0}}, "counters": {"rises": {}, "values": {"oom:containers:db": 0, "restarts:containers:db": 0}}, "conditions": []}', 1797769800000, '{"/": [[1797769800000, 42949672960]]}');
INSERT INTO public.incident_leads (service_id, project_id, suspects, ongoing) VALUES
	('661ee33040df46a8', 'default', '{}', false);
INSERT INTO public.incident_timeline (id, project_id, incident_id, ts, kind, title, detail, severity, recovered, check_id, by, url) OVERRIDING SYSTEM VALUE VALUES
	(1, 'default', 'd45bd2927d455c22', 1797769800000, 'opened', 'backlog (mail)', 'Value 40 at {queue="mail"} · Rule: queue_depth > 30', 'warning', false, NULL, NULL, NULL),
	(2, 'default', '689673d338c6aeba', 1797769800000, 'opened', '50% of api requests fail', 'The budget burns 50× too fast over 5 min and 48× too fast over 1 h. Objective: 99% of requests succeed', 'critical', false, NULL, NULL, NULL),
	(3, 'default', '689673d338c6aeba', 1797769860000, 'acknowledged', 'Acknowledged', NULL, NULL, false, NULL, 'editor1@acme.test', NULL),
	(4, 'default', '689673d338c6aeba', 1797769860000, 'note', 'Note', 'Rolling back', NULL, false, NULL, 'admin@acme.test', NULL);
INSERT INTO public.log_batches_1797638400 (id, project_id, min_ts, max_ts, arrival, small_since, size, levels, sources, traces, bloom, heads, details) VALUES
	(4, 'default', 1797676199100, 1797676199200, NULL, 1797676440001, 2, 40, '{3661ee33040df46a8,5661ee33040df46a8}', '{1039208278}', '\xb0c009a95a161420c483302700c881400648028004c1f83230421b47804012a016008480524381dfd0c92812e401010444828002000000000546802404c00082', '\x000000a0012d8d3b0e83301005efb2f516bbfedbd7483ae4c2814542221fd98426cadd2343da79a3791f9897dab66b83c43e7ae71dc7c84478f28bd4a5ac90d81a36c15008ac837784b035480321136584f6d73ac808abecb2421a34da73dc97510ebdcbafb26d521f90064695111ee52e3d06ceb188d664689a8d2b0110e2ccc515eb7d54c68e463a627b53a5489cc9c769529011aab4e7bb1e1f0a55fefe00012dcbc10a02211000d05f91397b1835c7ec57620f63334b41a5a80b45f4efb1d0fdbd0f942a6f389da176d16e1ca2697c13b0d06abd1b7d5d791b53c5f03ab59b80e63160b1303b5f747f60c13192a4e230493e3a1f82f848071229913caf65f7a3f1f3cfb3a7c484147c66d19860f9fe00', '\x01abe6542a49cd4bcc2b51b2524a4cce4d55e2ace5aa0663a5e2d4a2b2cce454bdbcc4dc54906c41a612672d00');
INSERT INTO public.log_batches_1797724800 (id, project_id, min_ts, max_ts, arrival, small_since, size, levels, sources, traces, bloom, heads, details) VALUES
	(8, 'default', 1797758999100, 1797758999200, NULL, 1797759240001, 2, 40, '{3661ee33040df46a8,5661ee33040df46a8}', '{-489946132}', '\xb0c009a95e1f1423c582712700c00100464902c004c0f81030421b47804012a0b6019484d24383c3c0c920102401000044828002000000000506002454c20082', '\x000000a0012d8d3b0e83301005efb2f516bbfedbd7483ae4c2814542221fd98426cadd2343da79a3791f9897dab66b83c43e7a6f438c9189f0e417a94b5921b1356c82a1105807ef14c2d6200d844c9411da5feb2023acb2cb0a69d068cf715f4639f42ebfcab6497d401a1855467894bbf41838c7225a93a16936ae044088331757acf751193b1ae988ed4d952271261fa7494146a8d29eef7a7c2854f9fb03012dcbc10ac2300c00d05f0939efd06867337f457648d31405b5a5ed4011ff5d06dedffb602ce98de70b9696ac0139822ab78413d652ee60afab6c7d5802c9c31a1c091e1dd7094713b5fde184297b49e41dfb25abca4caaa4c4c1c5e0cd69d87daff2fc73c93a2bd3c2ca990fa788ebf707', '\x01abe6542a49cd4bcc2b51b2524a4cce4d55e2ace5aa0663a5e2d4a2b2cce454bdbcc4dc54906c41a612672d00'),
	(11, 'default', 1797768899100, 1797768899200, NULL, 1797769140001, 2, 40, '{3661ee33040df46a8,5661ee33040df46a8}', '{-1879000925}', '\xf4e009ed5a361428c482108700c001000648028004c0f81030421b47804012a0165287815a4b81c3c0c960102401000044828002052404000506002404c00082', '\x000000a0012d8d3b0e83301005efb2f516bbfedbd7483ae4c2814542221fd98426cadd2343da79a3791f9897dab66b83c43e7aef42889189f0e417a94b5921b1356c82a1105807ef0cc2d6200d844c9411da5feb2023acb2cb0a69d068cf715f4639f42ebfcab6497d401a1855467894bbf41838c7225a93a16936ae044088331757acf751193b1ae988ed4d952271261fa7494146a8d29eef7a7c2854f9fb030135cbcb0a02211400d05f91bb76918f1ced576216f7250595e21814d1bfc72cda9ff3016af286d319da101dc61dbce97815b0d05bbb197d5df0b94d158375ea30c19bfb06ab853990757f60a116ad851d8967a947268f1e51728c94939273bbdf3a3efe3c2f1c52250d61498523acdf1f', '\x01abe6542a49cd4bcc2b51b2524a4cce4d55e2ace5aa0663a5e2d4a2b2cce454bdbcc4dc54906c41a612672d00'),
	(12, 'default', 1797769799100, 1797769799100, '84707', 1797769800000, 1, 8, '{3661ee33040df46a8}', '{}', '\x940004a9425101e381431034000000000600826000009010256f5a2504400002', '\x0000008c012d8c310ec2300c45efe239434c5c3bc935608b3244c5952a958292d005717744dbf1bffff43e30cdb5f55b8388124438480868ad39f855eb5c168838109227eb3d3a2fcc067a83986c36d04e651f8b6eba404cee38b679d4537b95deb5ae101366036b79e83f00cca8ea9c257b9f888b070361c2c2651009171a4652c806aab6e7bbee31ccdf1f01ab564aca4fa954b28a56ca2f4a492d52303430562848cc4c518ad5512a294a4c4e05498138c505897910762d00', '\x01abe6542a49cd4bcc2b51b2524a4cce4d55e2ace5aae6542a4e2d2acb4c4ed5cb4bcc4d05c914642a71d60200'),
	(13, 'default', 1797769799200, 1797769799200, '84708', 1797769800000, 1, 32, '{5661ee33040df46a8}', '{-501696590}', '\xb2a081b058079461c4c8a30724d1010044ca80820140608035461b6604c00082', '\x0000008d012d8c310ec2300c45efe23983dda6719c6bc0166508d4952a958292d005717744dbf1bffff43e30cda5b66b85402ccc4e58a4433407bf6899f30281064bd65bf49e7acf8e0db40a216232504f651f8b6eba4088c3716cf35d4fed955bd3b24288940cacf9a1ff003847aa7d8f16c7c9baecc180d070eb72569990651c3b48068ad6e7bbec314adf1f0115ca310ec2300c00c0af449e194a4de29aafa00e76628b0148d5a41208f177949bef0b5acb07ae37d86a7d047bdfe568dd4a10efb607c4f06cb09ea0ef926d34bfe8142933b369a2a2cb1451b36399673f53f691db26af719370245c38c744628960fdfd01', '\x01abe6ace5aae6542a4e2d2acb4c4ed5cb4bcc4d55b2524a2cc854e2ac0500');
INSERT INTO public.log_counts (project_id, step_ms, bucket, pattern, level, count) VALUES
	('default', 3600000, 1797674400000, 1, 3, 1),
	('default', 3600000, 1797674400000, 2, 5, 1),
	('default', 60000, 1797676140000, 2, 5, 1),
	('default', 60000, 1797676140000, 1, 3, 1),
	('default', 600000, 1797675600000, 1, 3, 1),
	('default', 600000, 1797675600000, 2, 5, 1),
	('default', 600000, 1797758400000, 1, 3, 1),
	('default', 3600000, 1797757200000, 1, 3, 1),
	('default', 60000, 1797758940000, 2, 5, 1),
	('default', 3600000, 1797757200000, 2, 5, 1),
	('default', 60000, 1797758940000, 1, 3, 1),
	('default', 600000, 1797758400000, 2, 5, 1),
	('default', 60000, 1797768840000, 2, 5, 1),
	('default', 60000, 1797768840000, 1, 3, 1),
	('default', 3600000, 1797768000000, 1, 3, 1),
	('default', 600000, 1797768600000, 2, 5, 1),
	('default', 3600000, 1797768000000, 2, 5, 1),
	('default', 600000, 1797768600000, 1, 3, 1);
INSERT INTO public.log_marks (project_id, patterns, levels, counts, firsts, lasts) VALUES
	('default', '{1}', '{3}', '{1}', '{1797769799100}', '{1797769799100}'),
	('default', '{2}', '{5}', '{1}', '{1797769799200}', '{1797769799200}');
INSERT INTO public.log_patterns (key, project_id, service_id, id, level, template, sample, first_seen, last_seen, created_at) OVERRIDING SYSTEM VALUE VALUES
	(1, 'default', '661ee33040df46a8', '9f1a6a5779245c4e', 3, 'order <*> paid', 'order 100 paid', 1797676199100, 1797768899100, 1797676200000),
	(2, 'default', '661ee33040df46a8', '915b2aae9f079dd2', 5, 'pool exhausted after <*>', 'pool exhausted after 30 ms', 1797676199200, 1797768899200, 1797676200000);
INSERT INTO public.metric_chunks_1797638400 (start, series_id, samples, data) VALUES
	(1797674400000, 3, 2, '\x0202e0a4ceddd16880a09c01000a800000'),
	(1797674400000, 4, 2, '\x0202e0a4ceddd16880a09c01008080808008800000'),
	(1797674400000, 5, 2, '\x0202e0a4ceddd16880a09c010000800000'),
	(1797674400000, 6, 2, '\x0202e0a4ceddd16880a09c010000800000'),
	(1797674400000, 7, 2, '\x0202e0a4ceddd16880a09c010002800000'),
	(1797674400000, 8, 2, '\x0202e0a4ceddd16880a09c010000800000'),
	(1797674400000, 9, 2, '\x0202e0a4ceddd16880a09c01028210803100'),
	(1797674400000, 10, 2, '\x0202e0a4ceddd16880a09c010000800000'),
	(1797674400000, 11, 2, '\x0202e0a4ceddd16880a09c010000800000'),
	(1797674400000, 12, 2, '\x0202e0a4ceddd16880a09c01028210803100'),
	(1797674400000, 13, 2, '\x0202e0a4ceddd16880a09c010080808080e003800000'),
	(1797674400000, 14, 2, '\x0202e0a4ceddd16880a09c010002800000'),
	(1797674400000, 15, 2, '\x0202e0a4ceddd16880a09c010050800000'),
	(1797674400000, 16, 2, '\x0202e0a4ceddd16880a09c010080808080a006800000'),
	(1797674400000, 17, 2, '\x0202e0a4ceddd16880a09c010080808080c002800000'),
	(1797674400000, 18, 2, '\x0202e0a4ceddd16880a09c01010a800000'),
	(1797674400000, 19, 2, '\x0202e0a4ceddd16880a09c010106800000'),
	(1797674400000, 20, 2, '\x0202e0a4ceddd16880a09c010108800000'),
	(1797674400000, 21, 2, '\x0202e0a4ceddd16880a09c01008080808008800000'),
	(1797674400000, 22, 2, '\x0202e0a4ceddd16880a09c010032800000'),
	(1797674400000, 23, 2, '\x0202e0a4ceddd16880a09c01008080808040800000'),
	(1797674400000, 24, 2, '\x0202e0a4ceddd16880a09c01008080808010800000'),
	(1797674400000, 25, 2, '\x0202e0a4ceddd16880a09c010000800000'),
	(1797674400000, 26, 2, '\x0202e0a4ceddd16880a09c0100d00f800000'),
	(1797674400000, 27, 2, '\x0202e0a4ceddd16880a09c0100a01f800000'),
	(1797674400000, 28, 1, '\x020180c1cfddd168030200'),
	(1797674400000, 29, 5, '\x0205809bb2ddd16880c0a90701f001800900'),
	(1797674400000, 30, 5, '\x0205809bb2ddd16880c0a907013c800900'),
	(1797674400000, 31, 3, '\x0203c097c8ddd168c1bea907b2bd10020000000600');
INSERT INTO public.metric_chunks_1797724800 (start, series_id, samples, data) VALUES
	(1797753600000, 3, 2, '\x0202e0dac9acd26880a09c01000a800000'),
	(1797753600000, 4, 2, '\x0202e0dac9acd26880a09c01008080808008800000'),
	(1797753600000, 5, 2, '\x0202e0dac9acd26880a09c010000800000'),
	(1797753600000, 6, 2, '\x0202e0dac9acd26880a09c010000800000'),
	(1797753600000, 7, 2, '\x0202e0dac9acd26880a09c010002800000'),
	(1797753600000, 8, 2, '\x0202e0dac9acd26880a09c010000800000'),
	(1797753600000, 9, 2, '\x0202e0dac9acd26880a09c0102ca11803100'),
	(1797753600000, 10, 2, '\x0202e0dac9acd26880a09c010000800000'),
	(1797753600000, 11, 2, '\x0202e0dac9acd26880a09c010000800000'),
	(1797753600000, 12, 2, '\x0202e0dac9acd26880a09c0102ca11803100'),
	(1797753600000, 13, 2, '\x0202e0dac9acd26880a09c010080808080e003800000'),
	(1797753600000, 14, 2, '\x0202e0dac9acd26880a09c010002800000'),
	(1797753600000, 15, 2, '\x0202e0dac9acd26880a09c010050800000'),
	(1797753600000, 16, 2, '\x0202e0dac9acd26880a09c010080808080a006800000'),
	(1797753600000, 17, 2, '\x0202e0dac9acd26880a09c010080808080c002800000'),
	(1797753600000, 18, 2, '\x0202e0dac9acd26880a09c01010a800000'),
	(1797753600000, 19, 2, '\x0202e0dac9acd26880a09c010106800000'),
	(1797753600000, 20, 2, '\x0202e0dac9acd26880a09c010108800000'),
	(1797753600000, 21, 2, '\x0202e0dac9acd26880a09c01008080808008800000'),
	(1797753600000, 22, 2, '\x0202e0dac9acd26880a09c010032800000'),
	(1797753600000, 23, 2, '\x0202e0dac9acd26880a09c01008080808040800000'),
	(1797753600000, 24, 2, '\x0202e0dac9acd26880a09c01008080808010800000'),
	(1797753600000, 25, 2, '\x0202e0dac9acd26880a09c010000800000'),
	(1797753600000, 26, 2, '\x0202e0dac9acd26880a09c0100d00f800000'),
	(1797753600000, 27, 2, '\x0202e0dac9acd26880a09c0100a01f800000'),
	(1797753600000, 28, 1, '\x020180f7caacd268030200'),
	(1797753600000, 29, 5, '\x020580d1adacd26880c0a90701b803800900'),
	(1797753600000, 30, 5, '\x020580d1adacd26880c0a9070150800900'),
	(1797753600000, 31, 3, '\x0203c0cdc3acd268c1bea907b2bd10020006000e00');
INSERT INTO public.metric_metadata (project_id, name, type, unit, help, said_on) VALUES
	('default', 'kogut_host_cpu_percent', 'gauge', 'percent', 'Busy time of all CPUs', 1797724800000),
	('default', 'kogut_host_cpu_user_percent', 'gauge', 'percent', 'CPU time in programs', 1797724800000),
	('default', 'kogut_host_cpu_system_percent', 'gauge', 'percent', 'CPU time in the kernel', 1797724800000),
	('default', 'kogut_host_cpu_iowait_percent', 'gauge', 'percent', 'CPU time spent waiting for disks', 1797724800000),
	('default', 'kogut_host_cpu_steal_percent', 'gauge', 'percent', 'CPU time taken by the hypervisor', 1797724800000),
	('default', 'kogut_host_load1', 'gauge', '', 'Load average over 1 minute', 1797724800000),
	('default', 'kogut_host_load5', 'gauge', '', 'Load average over 5 minutes', 1797724800000),
	('default', 'kogut_host_load15', 'gauge', '', 'Load average over 15 minutes', 1797724800000),
	('default', 'kogut_host_memory_percent', 'gauge', 'percent', 'Share of memory in use', 1797724800000),
	('default', 'kogut_host_memory_used_bytes', 'gauge', 'bytes', 'Memory in use', 1797724800000),
	('default', 'kogut_host_memory_cached_bytes', 'gauge', 'bytes', 'Memory that holds caches', 1797724800000),
	('default', 'kogut_host_memory_size_bytes', 'gauge', 'bytes', 'All memory', 1797724800000),
	('default', 'kogut_host_swap_percent', 'gauge', 'percent', 'Share of swap in use', 1797724800000),
	('default', 'kogut_host_swap_used_bytes', 'gauge', 'bytes', 'Swap in use', 1797724800000),
	('default', 'kogut_host_swap_size_bytes', 'gauge', 'bytes', 'All swap', 1797724800000),
	('default', 'kogut_host_pressure_cpu_percent', 'gauge', 'percent', 'Time that a task waited for a CPU', 1797724800000),
	('default', 'kogut_host_pressure_memory_percent', 'gauge', 'percent', 'Time that a task waited for memory', 1797724800000),
	('default', 'kogut_host_pressure_io_percent', 'gauge', 'percent', 'Time that a task waited for I/O', 1797724800000),
	('default', 'kogut_host_oom_kills_total', 'counter', '', 'Processes killed for lack of memory', 1797724800000),
	('default', 'kogut_host_disk_used_bytes', 'gauge', 'bytes', 'Disk space in use', 1797724800000),
	('default', 'queue_depth', 'gauge', '', 'Jobs that wait', 1797724800000),
	('0aa6b6fdd58f89f5', 'queue_depth', 'gauge', '', 'Jobs that wait', 1797724800000),
	('default', 'orders_total', 'counter', '', '', 1797724800000),
	('default', 'kogut_host_disk_percent', 'gauge', 'percent', 'Share of the disk in use, as df has it', 1797724800000),
	('default', 'kogut_host_disk_available_bytes', 'gauge', 'bytes', 'Disk space that programs can still use', 1797724800000),
	('default', 'kogut_host_disk_size_bytes', 'gauge', 'bytes', 'All disk space', 1797724800000),
	('default', 'kogut_host_disk_inodes_percent', 'gauge', 'percent', 'Share of inodes in use', 1797724800000),
	('default', 'kogut_host_io_read_bytes_per_second', 'gauge', 'bytes_per_second', 'Reading from the device', 1797724800000),
	('default', 'kogut_host_io_written_bytes_per_second', 'gauge', 'bytes_per_second', 'Writing to the device', 1797724800000),
	('default', 'kogut_host_io_busy_percent', 'gauge', 'percent', 'Time that the device was at work', 1797724800000),
	('default', 'kogut_host_network_received_bytes_per_second', 'gauge', 'bytes_per_second', 'Incoming traffic', 1797724800000),
	('default', 'kogut_host_network_sent_bytes_per_second', 'gauge', 'bytes_per_second', 'Outgoing traffic', 1797724800000),
	('default', 'kogut_host_network_errors_per_second', 'gauge', '', 'Packets with errors', 1797724800000),
	('default', 'kogut_host_temperature_celsius', 'gauge', 'celsius', 'Temperature', 1797724800000),
	('default', 'kogut_host_gpu_percent', 'gauge', 'percent', 'Busy time of the GPU', 1797724800000),
	('default', 'kogut_host_gpu_memory_used_bytes', 'gauge', 'bytes', 'GPU memory in use', 1797724800000),
	('default', 'kogut_host_gpu_memory_size_bytes', 'gauge', 'bytes', 'All GPU memory', 1797724800000),
	('default', 'kogut_host_gpu_temperature_celsius', 'gauge', 'celsius', 'Temperature of the GPU', 1797724800000),
	('default', 'kogut_host_gpu_power_watts', 'gauge', 'watts', 'Power that the GPU draws', 1797724800000),
	('default', 'kogut_container_running', 'gauge', '', '1 while it runs, otherwise 0', 1797724800000),
	('default', 'kogut_container_healthy', 'gauge', '', '1 while its health check passes, 0 while it fails', 1797724800000),
	('default', 'kogut_container_cpu_percent', 'gauge', 'percent', 'CPU time, in percent of one CPU', 1797724800000),
	('default', 'kogut_container_memory_bytes', 'gauge', 'bytes', 'Memory in use, without inactive page cache', 1797724800000),
	('default', 'kogut_container_memory_limit_bytes', 'gauge', 'bytes', 'Its memory limit', 1797724800000),
	('default', 'kogut_container_restarts_total', 'counter', '', 'Restarts', 1797724800000),
	('default', 'kogut_container_oom_kills_total', 'counter', '', 'Processes killed for lack of memory', 1797724800000),
	('default', 'kogut_unit_running', 'gauge', '', '1 while it runs, otherwise 0', 1797724800000),
	('default', 'kogut_unit_healthy', 'gauge', '', '1 while its health check passes, 0 while it fails', 1797724800000),
	('default', 'kogut_unit_cpu_percent', 'gauge', 'percent', 'CPU time, in percent of one CPU', 1797724800000),
	('default', 'kogut_unit_memory_bytes', 'gauge', 'bytes', 'Memory in use, without inactive page cache', 1797724800000),
	('default', 'kogut_unit_memory_limit_bytes', 'gauge', 'bytes', 'Its memory limit', 1797724800000),
	('default', 'kogut_unit_restarts_total', 'counter', '', 'Restarts', 1797724800000),
	('default', 'kogut_unit_oom_kills_total', 'counter', '', 'Processes killed for lack of memory', 1797724800000);
INSERT INTO public.otlp_counters (series_id, point_at, sample_at, total, carry_until) VALUES
	(31, 1797769799999, 1797769799999, 18, 1797770399999);
INSERT INTO public.outbox (id, message_id, project_id, handler, lane, destination, subject, payload, rank, not_before, failures, failing_since, rest_until, leased_by, leased_until) OVERRIDING SYSTEM VALUE VALUES
	(1, '39613071-9fcd-4f1f-898c-d059970f8521', 'default', 'incident', 'urgent', 'ca101bc6cb365ea7', 'd45bd2927d455c22', '{"event": "incident.opened", "round": 1}', 1, 1797769800000, 0, NULL, NULL, NULL, NULL),
	(2, '7dbb998e-39dd-43ec-ba1b-9f4f3e4f3b97', 'default', 'incident', 'urgent', 'ca101bc6cb365ea7', '689673d338c6aeba', '{"event": "incident.opened", "round": 1}', 0, 1797769860000, 0, NULL, NULL, NULL, NULL);
INSERT INTO public.ping_attendance (part, seen_at) VALUES
	('web', '2027-01-02 14:49:36.133486+00');
INSERT INTO public.ping_queue (id, entries) OVERRIDING SYSTEM VALUE VALUES
	(1, '[["4a4c9f357e853272"]]');
INSERT INTO public.pins (id, project_id, service_id, title, query, unit, source, "position") VALUES
	('30a810765ce747ad', 'default', '661ee33040df46a8', 'Queue', 'queue_depth', NULL, 'panel', 1);
INSERT INTO public.receipts (digest, written_at) VALUES
	('c8401dec-32a5-9a9a-4fd1-a25720ca936f', 1797759000000),
	('c9946c82-d87d-225e-dea8-33ffc00a542e', 1797759000000),
	('decb6115-2ed3-5300-f837-c34f9d4e82b0', 1797759000000),
	('5bac355f-522d-7c9f-8e85-1b22c8a76f85', 1797759000000),
	('4d163dee-c871-589c-9b7b-e65fa3a727dd', 1797759000000),
	('9b6a2b93-645f-5187-3ee0-3291454c7b85', 1797768900000),
	('0168d39e-b81b-b9fd-793c-150766086442', 1797768900000),
	('967b10f6-623e-20e2-a614-1bae26dface6', 1797768900000),
	('f944b4d2-e928-892d-aef3-dd4b4adc9724', 1797768900000),
	('2f5d7f9b-6616-3671-ad9e-2a02b02cbcff', 1797768900000),
	('eec40189-fca5-e82c-44ef-4363ee629b65', 1797769800000),
	('f2bd8391-f2a2-c3c5-993a-b8a4d8f68d13', 1797769800000),
	('aa7078ea-3fbc-186c-5d56-a7dfda54d0e0', 1797769800000),
	('d2dd76ff-9a52-2230-af49-7331c8f10be7', 1797769800000),
	('e8c11de9-999c-c2ab-5a02-b74522df6f15', 1797769800000);
INSERT INTO public.rules (id, project_id, name, promql, for_ms, severity, service, summary, every_ms, paused, source, created_at, archived_at, due_at, claimed_by, turn, evaluated_at, took_ms, seen_at, resumed_at, error, failing_since, timers, raised, instances, firing, pending) VALUES
	('66cd98bef1dd9eb3', 'default', 'backlog', 'queue_depth > 30', 0, 'warning', NULL, NULL, 60000, false, 'panel', 1797672600000, NULL, 1797769860000, NULL, 4, 1797769800000, 27, 1797769800000, 1797769800000, NULL, NULL, '{"85v_eDnm1BWPP31c": {"since": 1797769800000, "firing": true}}', '{"more": 0, "series": ["85v_eDnm1BWPP31c"], "failure": false}', '[{"since": 1797769800000, "value": "40", "firing": true, "labels": {"queue": "mail"}}]', 1, 0);
INSERT INTO public.run_details_1797638400 (ts, latency_ms, serial, status, detail) VALUES
	(1797675960000, 24, 1, 'up', NULL),
	(1797676020000, 23, 1, 'down', 'status 503'),
	(1797676080000, 22, 1, 'up', NULL),
	(1797676140000, 21, 1, 'up', NULL),
	(1797676200000, 20, 1, 'up', NULL);
INSERT INTO public.run_details_1797724800 (ts, latency_ms, serial, status, detail) VALUES
	(1797758760000, 24.25, 1, 'up', NULL),
	(1797758820000, 23.25, 1, 'down', 'status 503'),
	(1797758880000, 22.25, 1, 'up', NULL),
	(1797758940000, 21.25, 1, 'up', NULL),
	(1797759000000, 20.25, 1, 'up', NULL),
	(1797768660000, 24.5, 1, 'up', NULL),
	(1797768720000, 23.5, 1, 'down', 'status 503'),
	(1797768780000, 22.5, 1, 'up', NULL),
	(1797768840000, 21.5, 1, 'up', NULL),
	(1797768900000, 20.5, 1, 'up', NULL),
	(1797769560000, 24.75, 1, 'up', NULL),
	(1797769620000, 23.75, 1, 'down', 'status 503'),
	(1797769680000, 22.75, 1, 'up', NULL),
	(1797769740000, 21.75, 1, 'up', NULL),
	(1797769800000, 20.75, 1, 'up', NULL);
INSERT INTO public.runs_by_day_1795046400 (start, key, data) VALUES
	(1797638400000, 1, '\x0104000100d8a705fe0101010101010301000000');
INSERT INTO public.runs_by_four_hours_1797465600 (start, key, data) VALUES
	(1797667200000, 1, '\x0104000100d8a705fe0101010101010301000000'),
	(1797753600000, 1, '\x0104000100c0af05fe0101020101010201000000');
INSERT INTO public.runs_by_half_hour_1797638400 (start, key, data) VALUES
	(1797674400000, 1, '\x0103000100b88b04ff010101010301000000'),
	(1797676200000, 1, '\x0101000000a09c01fe0101000000'),
	(1797757200000, 1, '\x0103000100a6910480020101010201000000'),
	(1797759000000, 1, '\x01010000009a9e01fe0101000000');
INSERT INTO public.runs_by_minute_1797757200 (start, key, data) VALUES
	(1797758760000, 1, '\x0101000000babd01830201000000'),
	(1797758820000, 1, '\x010000010000000000'),
	(1797758880000, 1, '\x0101000000eaad01810201000000'),
	(1797758940000, 1, '\x010100000082a601800201000000'),
	(1797759000000, 1, '\x01010000009a9e01fe0101000000');
INSERT INTO public.runs_by_minute_1797768000 (start, key, data) VALUES
	(1797768660000, 1, '\x0101000000b4bf01830201000000'),
	(1797768720000, 1, '\x010000010000000000'),
	(1797768780000, 1, '\x0101000000e4af01810201000000'),
	(1797768840000, 1, '\x0101000000fca701800201000000'),
	(1797768900000, 1, '\x010100000094a001ff0101000000');
INSERT INTO public.series (id, project_id, shelf, digest, labels, owner, first_ts) OVERRIDING SYSTEM VALUE VALUES
	(1, 'default', 'checkResultsMs', '3774f586-9cd0-7588-70c6-02c243d36a8d', '{"__name__": "kogut_check_duration_seconds", "check_id": "099f220a9b2904fa"}', '099f220a9b2904fa', 1797675900000),
	(2, 'default', 'checkResultsMs', 'a58c0f84-9719-9565-61d5-0164872b297a', '{"__name__": "kogut_check_up", "check_id": "099f220a9b2904fa"}', '099f220a9b2904fa', 1797675900000),
	(3, 'default', 'metricsMs', 'd26ee06a-4ec4-18bc-306b-2a704b9163a3', '{"host": "web-1", "__name__": "kogut_container_cpu_percent", "container": "db"}', 'host default web-1', 1797675900000),
	(4, 'default', 'metricsMs', 'b22db703-4be2-b571-b923-86bf2c64a9af', '{"host": "web-1", "__name__": "kogut_container_memory_bytes", "container": "db"}', 'host default web-1', 1797675900000),
	(5, 'default', 'metricsMs', 'c95e32f6-b2ca-7853-9379-cd5c183f0fc1', '{"host": "web-1", "__name__": "kogut_container_oom_kills_total", "container": "db"}', 'host default web-1', 1797675900000),
	(6, 'default', 'metricsMs', 'febc14d8-a789-8010-174b-78509fa8c201', '{"host": "web-1", "__name__": "kogut_container_restarts_total", "container": "db"}', 'host default web-1', 1797675900000),
	(7, 'default', 'metricsMs', '3c303b5f-e14a-dd16-e239-2cbc845af034', '{"host": "web-1", "__name__": "kogut_container_running", "container": "db"}', 'host default web-1', 1797675900000),
	(8, 'default', 'metricsMs', '56626a70-9160-bbbf-510f-769e1dfa3891', '{"host": "web-1", "__name__": "kogut_host_cpu_iowait_percent"}', 'host default web-1', 1797675900000),
	(9, 'default', 'metricsMs', '9f6aecdf-15cc-c7e5-bd8d-0368a79b1ee0', '{"host": "web-1", "__name__": "kogut_host_cpu_percent"}', 'host default web-1', 1797675900000),
	(10, 'default', 'metricsMs', '4412bb6e-8913-6de6-0a5f-1e9959f263ff', '{"host": "web-1", "__name__": "kogut_host_cpu_steal_percent"}', 'host default web-1', 1797675900000),
	(11, 'default', 'metricsMs', '81b5a518-5e19-c64f-9ee5-57fa670b95b6', '{"host": "web-1", "__name__": "kogut_host_cpu_system_percent"}', 'host default web-1', 1797675900000),
	(12, 'default', 'metricsMs', '424824ac-e60c-0822-bf1f-119580b3256f', '{"host": "web-1", "__name__": "kogut_host_cpu_user_percent"}', 'host default web-1', 1797675900000),
	(13, 'default', 'metricsMs', 'a42adf89-934f-4fd9-8b45-6a4101ba6b51', '{"host": "web-1", "mount": "/", "__name__": "kogut_host_disk_available_bytes"}', 'host default web-1', 1797675900000),
	(14, 'default', 'metricsMs', '4b3f4008-2784-915c-1f21-bf432e22065c', '{"host": "web-1", "mount": "/", "__name__": "kogut_host_disk_inodes_percent"}', 'host default web-1', 1797675900000),
	(15, 'default', 'metricsMs', 'ee5fc44a-7bd6-2b5d-6675-2a986a17d598', '{"host": "web-1", "mount": "/", "__name__": "kogut_host_disk_percent"}', 'host default web-1', 1797675900000),
	(16, 'default', 'metricsMs', '6350937a-c68a-447d-fccf-082e6dff9faf', '{"host": "web-1", "mount": "/", "__name__": "kogut_host_disk_size_bytes"}', 'host default web-1', 1797675900000),
	(17, 'default', 'metricsMs', 'df900896-531a-4cf8-6fe2-cbbc5edd3405', '{"host": "web-1", "mount": "/", "__name__": "kogut_host_disk_used_bytes"}', 'host default web-1', 1797675900000),
	(18, 'default', 'metricsMs', '8283fdb0-f21a-b90c-71b7-4c8a2a3cef05', '{"host": "web-1", "__name__": "kogut_host_load1"}', 'host default web-1', 1797675900000),
	(19, 'default', 'metricsMs', 'd752ed8f-a2dc-7112-2a7d-70bf615a148e', '{"host": "web-1", "__name__": "kogut_host_load15"}', 'host default web-1', 1797675900000),
	(20, 'default', 'metricsMs', '306f8cf8-0789-af26-336c-41fdb67d70fe', '{"host": "web-1", "__name__": "kogut_host_load5"}', 'host default web-1', 1797675900000),
	(21, 'default', 'metricsMs', '7966f942-bd18-e6f5-d9cd-ea62995ff266', '{"host": "web-1", "__name__": "kogut_host_memory_cached_bytes"}', 'host default web-1', 1797675900000),
	(22, 'default', 'metricsMs', '8bd1ce6e-0d87-0f03-f954-6e062bf35098', '{"host": "web-1", "__name__": "kogut_host_memory_percent"}', 'host default web-1', 1797675900000),
	(23, 'default', 'metricsMs', '87e984f2-88ff-22a7-c574-f1666f5c6682', '{"host": "web-1", "__name__": "kogut_host_memory_size_bytes"}', 'host default web-1', 1797675900000),
	(24, 'default', 'metricsMs', '90853244-168e-5fec-1fcd-2694df6354e9', '{"host": "web-1", "__name__": "kogut_host_memory_used_bytes"}', 'host default web-1', 1797675900000),
	(25, 'default', 'metricsMs', '5164b0cd-8e6a-bbe0-7a2f-73f274dbec51', '{"host": "web-1", "__name__": "kogut_host_network_errors_per_second", "interface": "eth0"}', 'host default web-1', 1797675900000),
	(26, 'default', 'metricsMs', 'e3a73192-9af5-0548-39d6-a0a69b94b006', '{"host": "web-1", "__name__": "kogut_host_network_received_bytes_per_second", "interface": "eth0"}', 'host default web-1', 1797675900000),
	(27, 'default', 'metricsMs', 'ce3734a4-e047-cb72-030c-202df0444044', '{"host": "web-1", "__name__": "kogut_host_network_sent_bytes_per_second", "interface": "eth0"}', 'host default web-1', 1797675900000),
	(28, 'default', 'metricsMs', '736e7f2d-a3ff-f122-516b-30cfeb395b5c', '{"host": "web-1", "peer": "127.0.0.1:6379", "owner": "db", "__name__": "kogut_host_connection_rtt_seconds"}', 'host default web-1', 1797675900000),
	(29, 'default', 'metricsMs', 'b87caac1-2abe-9dda-72bd-50e79a7d96f2', '{"queue": "mail", "__name__": "queue_depth"}', NULL, 1797675900000),
	(30, '0aa6b6fdd58f89f5', 'metricsMs', 'b87caac1-2abe-9dda-72bd-50e79a7d96f2', '{"queue": "mail", "__name__": "queue_depth"}', NULL, 1797675900000),
	(31, 'default', 'metricsMs', '6dea28e5-81e5-8a7a-131c-5820ff3ec1ad', '{"job": "api", "__name__": "orders_total", "service_name": "api"}', NULL, 1797675900000);
INSERT INTO public.series_batches (id, shelf, min_ts, max_ts, ids, data, version) OVERRIDING SYSTEM VALUE VALUES
	(21, 'checkResultsMs', 1797769560000, 1797769800000, '{1,2}', '\x02010000000000fca736297a42f2d24d621058993f010000000000a2b636297a4252b81e85eb51983f01000000000048c536297a42b29defa7c64b973f010000000000eed336297a421283c0caa145963f01000000000094e236297a42736891ed7c3f953f020000000000fca736297a42000000000000f03f020000000000a2b636297a42000000000000000002000000000048c536297a42000000000000f03f020000000000eed336297a42000000000000f03f02000000000094e236297a42000000000000f03f', 2),
	(22, 'metricsMs', 1797769790000, 1797769800000, '{3,19,28}', '\x0203000000000023e036297a42000000000000144003000000000094e236297a42000000000000144004000000000023e036297a42000000000000d04104000000000094e236297a42000000000000d04105000000000023e036297a42000000000000000005000000000094e236297a42000000000000000006000000000023e036297a42000000000000000006000000000094e236297a42000000000000000007000000000023e036297a42000000000000f03f07000000000094e236297a42000000000000f03f08000000000023e036297a42000000000000000008000000000094e236297a42000000000000000009000000000023e036297a420000000000802a4009000000000094e236297a420000000000002a400a000000000023e036297a4200000000000000000a000000000094e236297a4200000000000000000b000000000023e036297a4200000000000000000b000000000094e236297a4200000000000000000c000000000023e036297a420000000000802a400c000000000094e236297a420000000000002a400d000000000023e036297a420000000000002e420d000000000094e236297a420000000000002e420e000000000023e036297a42000000000000f03f0e000000000094e236297a42000000000000f03f0f000000000023e036297a4200000000000044400f000000000094e236297a42000000000000444010000000000023e036297a42000000000000394210000000000094e236297a42000000000000394211000000000023e036297a42000000000000244211000000000094e236297a42000000000000244212000000000023e036297a42000000000000e03f12000000000094e236297a42000000000000e03f13000000000023e036297a42333333333333d33f13000000000094e236297a42333333333333d33f14000000000023e036297a429a9999999999d93f14000000000094e236297a429a9999999999d93f15000000000023e036297a42000000000000d04115000000000094e236297a42000000000000d04116000000000023e036297a42000000000000394016000000000094e236297a42000000000000394017000000000023e036297a42000000000000004217000000000094e236297a42000000000000004218000000000023e036297a42000000000000e04118000000000094e236297a42000000000000e04119000000000023e036297a42000000000000000019000000000094e236297a4200000000000000001a000000000023e036297a420000000000408f401a000000000094e236297a420000000000408f401b000000000023e036297a420000000000409f401b000000000094e236297a420000000000409f401c000000000094e236297a42fca9f1d24d62503f', 2),
	(23, 'metricsMs', 1797769560000, 1797769800000, '{29,29}', '\x021d0000000000fca736297a4200000000000045401d0000000000a2b636297a420000000000c044401d000000000048c536297a4200000000008044401d0000000000eed336297a4200000000004044401d000000000094e236297a420000000000004440', 2),
	(24, 'metricsMs', 1797769560000, 1797769800000, '{30,30}', '\x021e0000000000fca736297a4200000000000018401e0000000000a2b636297a4200000000000016401e000000000048c536297a4200000000000014401e0000000000eed336297a4200000000000012401e000000000094e236297a420000000000001040', 2),
	(25, 'metricsMs', 1797769740000, 1797769799999, '{31,31}', '\x021f0000000000eed336297a4200000000000028401f00000000f093e236297a420000000000003240', 2);
INSERT INTO public.series_by_day_1791590400 (start, first_ts, last_ts, samples, series_id, buckets, tally, first, last, sum, min, max) VALUES
	(1797120000000, 1797675960000, 1797759000000, 10, 1, 2, '\x0202148000ff96dc9e8a0e80d09adef406faa8b8fb0780928602', '\x0202809bb2ddd1688080b6fb4e05c025803200', '\x020280c1cfddd1688080b6fb4e05a01f803200', '\x020200800005f0ab0180fa0100', '\x020200800005a01f803200', '\x020200800005c025803200'),
	(1797120000000, 1797675960000, 1797759000000, 10, 2, 2, '\x02021480000002800000', '\x0202809bb2ddd1688080b6fb4e0002800000', '\x020280c1cfddd1688080b6fb4e0002800000', '\x02020080000008800000', '\x02020080000000800000', '\x02020080000002800000'),
	(1797120000000, 1797676190000, 1797759000000, 4, 3, 2, '\x02020880000000800000', '\x0202e0a4ceddd1688080b6fb4e000a800000', '\x020280c1cfddd1688080b6fb4e000a800000', '\x02020080000014800000', '\x0202008000000a800000', '\x0202008000000a800000'),
	(1797120000000, 1797676190000, 1797759000000, 4, 4, 2, '\x02020880000000800000', '\x0202e0a4ceddd1688080b6fb4e008080808008800000', '\x020280c1cfddd1688080b6fb4e008080808008800000', '\x0202008000008080808010800000', '\x0202008000008080808008800000', '\x0202008000008080808008800000'),
	(1797120000000, 1797676190000, 1797759000000, 4, 5, 2, '\x02020880000000800000', '\x0202e0a4ceddd1688080b6fb4e0000800000', '\x020280c1cfddd1688080b6fb4e0000800000', '\x02020080000000800000', '\x02020080000000800000', '\x02020080000000800000'),
	(1797120000000, 1797676190000, 1797759000000, 4, 6, 2, '\x02020880000000800000', '\x0202e0a4ceddd1688080b6fb4e0000800000', '\x020280c1cfddd1688080b6fb4e0000800000', '\x02020080000000800000', '\x02020080000000800000', '\x02020080000000800000'),
	(1797120000000, 1797676190000, 1797759000000, 4, 7, 2, '\x02020880000000800000', '\x0202e0a4ceddd1688080b6fb4e0002800000', '\x020280c1cfddd1688080b6fb4e0002800000', '\x02020080000004800000', '\x02020080000002800000', '\x02020080000002800000'),
	(1797120000000, 1797676190000, 1797759000000, 4, 8, 2, '\x02020880000000800000', '\x0202e0a4ceddd1688080b6fb4e0000800000', '\x020280c1cfddd1688080b6fb4e0000800000', '\x02020080000000800000', '\x02020080000000800000', '\x02020080000000800000'),
	(1797120000000, 1797676190000, 1797759000000, 4, 9, 2, '\x020208800002821080c80100', '\x0202e0a4ceddd1688080b6fb4e02821080c80100', '\x020280c1cfddd1688080b6fb4e0014800200', '\x020200800002d21f80900300', '\x02020080000014800200', '\x020200800002821080c80100'),
	(1797120000000, 1797676190000, 1797759000000, 4, 10, 2, '\x02020880000000800000', '\x0202e0a4ceddd1688080b6fb4e0000800000', '\x020280c1cfddd1688080b6fb4e0000800000', '\x02020080000000800000', '\x02020080000000800000', '\x02020080000000800000'),
	(1797120000000, 1797676190000, 1797759000000, 4, 11, 2, '\x02020880000000800000', '\x0202e0a4ceddd1688080b6fb4e0000800000', '\x020280c1cfddd1688080b6fb4e0000800000', '\x02020080000000800000', '\x02020080000000800000', '\x02020080000000800000'),
	(1797120000000, 1797676190000, 1797759000000, 4, 12, 2, '\x020208800002821080c80100', '\x0202e0a4ceddd1688080b6fb4e02821080c80100', '\x020280c1cfddd1688080b6fb4e0014800200', '\x020200800002d21f80900300', '\x02020080000014800200', '\x020200800002821080c80100'),
	(1797120000000, 1797676190000, 1797759000000, 4, 13, 2, '\x02020880000000800000', '\x0202e0a4ceddd1688080b6fb4e0080808080e003800000', '\x020280c1cfddd1688080b6fb4e0080808080e003800000', '\x02020080000080808080c007800000', '\x02020080000080808080e003800000', '\x02020080000080808080e003800000'),
	(1797120000000, 1797676190000, 1797759000000, 4, 14, 2, '\x02020880000000800000', '\x0202e0a4ceddd1688080b6fb4e0002800000', '\x020280c1cfddd1688080b6fb4e0002800000', '\x02020080000004800000', '\x02020080000002800000', '\x02020080000002800000'),
	(1797120000000, 1797676190000, 1797759000000, 4, 15, 2, '\x02020880000000800000', '\x0202e0a4ceddd1688080b6fb4e0050800000', '\x020280c1cfddd1688080b6fb4e0050800000', '\x020200800000a001800000', '\x02020080000050800000', '\x02020080000050800000'),
	(1797120000000, 1797676190000, 1797759000000, 4, 16, 2, '\x02020880000000800000', '\x0202e0a4ceddd1688080b6fb4e0080808080a006800000', '\x020280c1cfddd1688080b6fb4e0080808080a006800000', '\x02020080000080808080c00c800000', '\x02020080000080808080a006800000', '\x02020080000080808080a006800000'),
	(1797120000000, 1797676190000, 1797759000000, 4, 17, 2, '\x02020880000000800000', '\x0202e0a4ceddd1688080b6fb4e0080808080c002800000', '\x020280c1cfddd1688080b6fb4e0080808080c002800000', '\x020200800000808080808005800000', '\x02020080000080808080c002800000', '\x02020080000080808080c002800000'),
	(1797120000000, 1797676190000, 1797759000000, 4, 18, 2, '\x02020880000000800000', '\x0202e0a4ceddd1688080b6fb4e010a800000', '\x020280c1cfddd1688080b6fb4e010a800000', '\x02020080000002800000', '\x0202008000010a800000', '\x0202008000010a800000'),
	(1797120000000, 1797676190000, 1797759000000, 4, 19, 2, '\x02020880000000800000', '\x0202e0a4ceddd1688080b6fb4e0106800000', '\x020280c1cfddd1688080b6fb4e0106800000', '\x0202008000010c800000', '\x02020080000106800000', '\x02020080000106800000'),
	(1797120000000, 1797676190000, 1797759000000, 4, 20, 2, '\x02020880000000800000', '\x0202e0a4ceddd1688080b6fb4e0108800000', '\x020280c1cfddd1688080b6fb4e0108800000', '\x02020080000110800000', '\x02020080000108800000', '\x02020080000108800000'),
	(1797120000000, 1797676190000, 1797759000000, 4, 21, 2, '\x02020880000000800000', '\x0202e0a4ceddd1688080b6fb4e008080808008800000', '\x020280c1cfddd1688080b6fb4e008080808008800000', '\x0202008000008080808010800000', '\x0202008000008080808008800000', '\x0202008000008080808008800000'),
	(1797120000000, 1797676190000, 1797759000000, 4, 22, 2, '\x02020880000000800000', '\x0202e0a4ceddd1688080b6fb4e0032800000', '\x020280c1cfddd1688080b6fb4e0032800000', '\x02020080000064800000', '\x02020080000032800000', '\x02020080000032800000'),
	(1797120000000, 1797676190000, 1797759000000, 4, 23, 2, '\x02020880000000800000', '\x0202e0a4ceddd1688080b6fb4e008080808040800000', '\x020280c1cfddd1688080b6fb4e008080808040800000', '\x020200800000808080808001800000', '\x0202008000008080808040800000', '\x0202008000008080808040800000'),
	(1797120000000, 1797676190000, 1797759000000, 4, 24, 2, '\x02020880000000800000', '\x0202e0a4ceddd1688080b6fb4e008080808010800000', '\x020280c1cfddd1688080b6fb4e008080808010800000', '\x0202008000008080808020800000', '\x0202008000008080808010800000', '\x0202008000008080808010800000'),
	(1797120000000, 1797676190000, 1797759000000, 4, 25, 2, '\x02020880000000800000', '\x0202e0a4ceddd1688080b6fb4e0000800000', '\x020280c1cfddd1688080b6fb4e0000800000', '\x02020080000000800000', '\x02020080000000800000', '\x02020080000000800000'),
	(1797120000000, 1797676190000, 1797759000000, 4, 26, 2, '\x02020880000000800000', '\x0202e0a4ceddd1688080b6fb4e00d00f800000', '\x020280c1cfddd1688080b6fb4e00d00f800000', '\x020200800000a01f800000', '\x020200800000d00f800000', '\x020200800000d00f800000'),
	(1797120000000, 1797676190000, 1797759000000, 4, 27, 2, '\x02020880000000800000', '\x0202e0a4ceddd1688080b6fb4e00a01f800000', '\x020280c1cfddd1688080b6fb4e00a01f800000', '\x020200800000c03e800000', '\x020200800000a01f800000', '\x020200800000a01f800000'),
	(1797120000000, 1797676200000, 1797759000000, 2, 28, 2, '\x02020480000000800000', '\x020280c1cfddd1688080b6fb4e0302800000', '\x020280c1cfddd1688080b6fb4e0302800000', '\x02020080000302800000', '\x02020080000302800000', '\x02020080000302800000'),
	(1797120000000, 1797675960000, 1797759000000, 10, 29, 2, '\x0202148000005a805000', '\x0202809bb2ddd1688080b6fb4e0018801400', '\x020280c1cfddd1688080b6fb4e0014801400', '\x0202008000006e806400', '\x02020080000014801400', '\x02020080000018801400'),
	(1797120000000, 1797675960000, 1797759000000, 10, 30, 2, '\x02021480000012800800', '\x0202809bb2ddd1688080b6fb4e0006800200', '\x020280c1cfddd1688080b6fb4e0002800200', '\x02020080000014800a00', '\x02020080000002800200', '\x02020080000006800200'),
	(1797120000000, 1797676140000, 1797759330000, 6, 31, 2, '\x02020c80000000800000', '\x0202c097c8ddd1688080b6fb4e0000800600', '\x0202a0e5f7ddd1688080b6fb4e0006800800', '\x0202008000000c801600', '\x02020080000000800600', '\x02020080000006800800');
INSERT INTO public.series_by_hour_1797120000 (start, first_ts, last_ts, samples, series_id, buckets, tally, first, last, sum, min, max) VALUES
	(1797638400000, 1797675960000, 1797676200000, 5, 1, 1, '\x020114ff96dc9e8a0efaa8b8fb07', '\x0201809bb2ddd168033000', '\x020180c1cfddd168020400', '\x020100021600', '\x020100020400', '\x020100033000'),
	(1797638400000, 1797675960000, 1797676200000, 5, 2, 1, '\x020114000200', '\x0201809bb2ddd168000200', '\x020180c1cfddd168000200', '\x020100000800', '\x020100000000', '\x020100000200'),
	(1797638400000, 1797676190000, 1797676200000, 2, 3, 1, '\x020108000000', '\x0201e0a4ceddd168000a00', '\x020180c1cfddd168000a00', '\x020100001400', '\x020100000a00', '\x020100000a00'),
	(1797638400000, 1797676190000, 1797676200000, 2, 4, 1, '\x020108000000', '\x0201e0a4ceddd16800808080800800', '\x020180c1cfddd16800808080800800', '\x02010000808080801000', '\x02010000808080800800', '\x02010000808080800800'),
	(1797638400000, 1797676190000, 1797676200000, 2, 5, 1, '\x020108000000', '\x0201e0a4ceddd168000000', '\x020180c1cfddd168000000', '\x020100000000', '\x020100000000', '\x020100000000'),
	(1797638400000, 1797676190000, 1797676200000, 2, 6, 1, '\x020108000000', '\x0201e0a4ceddd168000000', '\x020180c1cfddd168000000', '\x020100000000', '\x020100000000', '\x020100000000'),
	(1797638400000, 1797676190000, 1797676200000, 2, 7, 1, '\x020108000000', '\x0201e0a4ceddd168000200', '\x020180c1cfddd168000200', '\x020100000400', '\x020100000200', '\x020100000200'),
	(1797638400000, 1797676190000, 1797676200000, 2, 8, 1, '\x020108000000', '\x0201e0a4ceddd168000000', '\x020180c1cfddd168000000', '\x020100000000', '\x020100000000', '\x020100000000'),
	(1797638400000, 1797676190000, 1797676200000, 2, 9, 1, '\x02010802821000', '\x0201e0a4ceddd16802821000', '\x020180c1cfddd168001400', '\x02010002d21f00', '\x020100001400', '\x02010002821000'),
	(1797638400000, 1797676190000, 1797676200000, 2, 10, 1, '\x020108000000', '\x0201e0a4ceddd168000000', '\x020180c1cfddd168000000', '\x020100000000', '\x020100000000', '\x020100000000'),
	(1797638400000, 1797676190000, 1797676200000, 2, 11, 1, '\x020108000000', '\x0201e0a4ceddd168000000', '\x020180c1cfddd168000000', '\x020100000000', '\x020100000000', '\x020100000000'),
	(1797638400000, 1797676190000, 1797676200000, 2, 12, 1, '\x02010802821000', '\x0201e0a4ceddd16802821000', '\x020180c1cfddd168001400', '\x02010002d21f00', '\x020100001400', '\x02010002821000'),
	(1797638400000, 1797676190000, 1797676200000, 2, 13, 1, '\x020108000000', '\x0201e0a4ceddd1680080808080e00300', '\x020180c1cfddd1680080808080e00300', '\x0201000080808080c00700', '\x0201000080808080e00300', '\x0201000080808080e00300'),
	(1797638400000, 1797676190000, 1797676200000, 2, 14, 1, '\x020108000000', '\x0201e0a4ceddd168000200', '\x020180c1cfddd168000200', '\x020100000400', '\x020100000200', '\x020100000200'),
	(1797638400000, 1797676190000, 1797676200000, 2, 15, 1, '\x020108000000', '\x0201e0a4ceddd168005000', '\x020180c1cfddd168005000', '\x02010000a00100', '\x020100005000', '\x020100005000'),
	(1797638400000, 1797676190000, 1797676200000, 2, 16, 1, '\x020108000000', '\x0201e0a4ceddd1680080808080a00600', '\x020180c1cfddd1680080808080a00600', '\x0201000080808080c00c00', '\x0201000080808080a00600', '\x0201000080808080a00600'),
	(1797638400000, 1797676190000, 1797676200000, 2, 17, 1, '\x020108000000', '\x0201e0a4ceddd1680080808080c00200', '\x020180c1cfddd1680080808080c00200', '\x0201000080808080800500', '\x0201000080808080c00200', '\x0201000080808080c00200'),
	(1797638400000, 1797676190000, 1797676200000, 2, 18, 1, '\x020108000000', '\x0201e0a4ceddd168010a00', '\x020180c1cfddd168010a00', '\x020100000200', '\x020100010a00', '\x020100010a00'),
	(1797638400000, 1797676190000, 1797676200000, 2, 19, 1, '\x020108000000', '\x0201e0a4ceddd168010600', '\x020180c1cfddd168010600', '\x020100010c00', '\x020100010600', '\x020100010600'),
	(1797638400000, 1797676190000, 1797676200000, 2, 20, 1, '\x020108000000', '\x0201e0a4ceddd168010800', '\x020180c1cfddd168010800', '\x020100011000', '\x020100010800', '\x020100010800'),
	(1797638400000, 1797676190000, 1797676200000, 2, 21, 1, '\x020108000000', '\x0201e0a4ceddd16800808080800800', '\x020180c1cfddd16800808080800800', '\x02010000808080801000', '\x02010000808080800800', '\x02010000808080800800'),
	(1797638400000, 1797676190000, 1797676200000, 2, 22, 1, '\x020108000000', '\x0201e0a4ceddd168003200', '\x020180c1cfddd168003200', '\x020100006400', '\x020100003200', '\x020100003200'),
	(1797638400000, 1797676190000, 1797676200000, 2, 23, 1, '\x020108000000', '\x0201e0a4ceddd16800808080804000', '\x020180c1cfddd16800808080804000', '\x0201000080808080800100', '\x02010000808080804000', '\x02010000808080804000'),
	(1797638400000, 1797676190000, 1797676200000, 2, 24, 1, '\x020108000000', '\x0201e0a4ceddd16800808080801000', '\x020180c1cfddd16800808080801000', '\x02010000808080802000', '\x02010000808080801000', '\x02010000808080801000'),
	(1797638400000, 1797676190000, 1797676200000, 2, 25, 1, '\x020108000000', '\x0201e0a4ceddd168000000', '\x020180c1cfddd168000000', '\x020100000000', '\x020100000000', '\x020100000000'),
	(1797638400000, 1797676190000, 1797676200000, 2, 26, 1, '\x020108000000', '\x0201e0a4ceddd16800d00f00', '\x020180c1cfddd16800d00f00', '\x02010000a01f00', '\x02010000d00f00', '\x02010000d00f00'),
	(1797638400000, 1797676190000, 1797676200000, 2, 27, 1, '\x020108000000', '\x0201e0a4ceddd16800a01f00', '\x020180c1cfddd16800a01f00', '\x02010000c03e00', '\x02010000a01f00', '\x02010000a01f00'),
	(1797638400000, 1797676200000, 1797676200000, 1, 28, 1, '\x020104000000', '\x020180c1cfddd168030200', '\x020180c1cfddd168030200', '\x020100030200', '\x020100030200', '\x020100030200'),
	(1797638400000, 1797675960000, 1797676200000, 5, 29, 1, '\x020114005a00', '\x0201809bb2ddd168001800', '\x020180c1cfddd168001400', '\x020100006e00', '\x020100001400', '\x020100001800'),
	(1797638400000, 1797675960000, 1797676200000, 5, 30, 1, '\x020114001200', '\x0201809bb2ddd168000600', '\x020180c1cfddd168000200', '\x020100001400', '\x020100000200', '\x020100000600'),
	(1797638400000, 1797676140000, 1797676530000, 3, 31, 1, '\x02010c000000', '\x0201c097c8ddd168000000', '\x0201a0e5f7ddd168000600', '\x020100000c00', '\x020100000000', '\x020100000600'),
	(1797724800000, 1797758760000, 1797759000000, 5, 1, 1, '\x020114ffe6f6fcfe148cafbafb07', '\x020180d1adacd26805f22500', '\x020180f7caacd26805d21f00', '\x02010005eaad0100', '\x02010005d21f00', '\x02010005f22500'),
	(1797724800000, 1797758760000, 1797759000000, 5, 2, 1, '\x020114000200', '\x020180d1adacd268000200', '\x020180f7caacd268000200', '\x020100000800', '\x020100000000', '\x020100000200'),
	(1797724800000, 1797758990000, 1797759000000, 2, 3, 1, '\x020108000000', '\x0201e0dac9acd268000a00', '\x020180f7caacd268000a00', '\x020100001400', '\x020100000a00', '\x020100000a00'),
	(1797724800000, 1797758990000, 1797759000000, 2, 4, 1, '\x020108000000', '\x0201e0dac9acd26800808080800800', '\x020180f7caacd26800808080800800', '\x02010000808080801000', '\x02010000808080800800', '\x02010000808080800800'),
	(1797724800000, 1797758990000, 1797759000000, 2, 5, 1, '\x020108000000', '\x0201e0dac9acd268000000', '\x020180f7caacd268000000', '\x020100000000', '\x020100000000', '\x020100000000'),
	(1797724800000, 1797758990000, 1797759000000, 2, 6, 1, '\x020108000000', '\x0201e0dac9acd268000000', '\x020180f7caacd268000000', '\x020100000000', '\x020100000000', '\x020100000000'),
	(1797724800000, 1797758990000, 1797759000000, 2, 7, 1, '\x020108000000', '\x0201e0dac9acd268000200', '\x020180f7caacd268000200', '\x020100000400', '\x020100000200', '\x020100000200'),
	(1797724800000, 1797758990000, 1797759000000, 2, 8, 1, '\x020108000000', '\x0201e0dac9acd268000000', '\x020180f7caacd268000000', '\x020100000000', '\x020100000000', '\x020100000000'),
	(1797724800000, 1797758990000, 1797759000000, 2, 9, 1, '\x02010802ca1100', '\x0201e0dac9acd26802ca1100', '\x020180f7caacd268001600', '\x02010002e22200', '\x020100001600', '\x02010002ca1100'),
	(1797724800000, 1797758990000, 1797759000000, 2, 10, 1, '\x020108000000', '\x0201e0dac9acd268000000', '\x020180f7caacd268000000', '\x020100000000', '\x020100000000', '\x020100000000'),
	(1797724800000, 1797758990000, 1797759000000, 2, 11, 1, '\x020108000000', '\x0201e0dac9acd268000000', '\x020180f7caacd268000000', '\x020100000000', '\x020100000000', '\x020100000000'),
	(1797724800000, 1797758990000, 1797759000000, 2, 12, 1, '\x02010802ca1100', '\x0201e0dac9acd26802ca1100', '\x020180f7caacd268001600', '\x02010002e22200', '\x020100001600', '\x02010002ca1100'),
	(1797724800000, 1797758990000, 1797759000000, 2, 13, 1, '\x020108000000', '\x0201e0dac9acd2680080808080e00300', '\x020180f7caacd2680080808080e00300', '\x0201000080808080c00700', '\x0201000080808080e00300', '\x0201000080808080e00300'),
	(1797724800000, 1797758990000, 1797759000000, 2, 14, 1, '\x020108000000', '\x0201e0dac9acd268000200', '\x020180f7caacd268000200', '\x020100000400', '\x020100000200', '\x020100000200'),
	(1797724800000, 1797758990000, 1797759000000, 2, 15, 1, '\x020108000000', '\x0201e0dac9acd268005000', '\x020180f7caacd268005000', '\x02010000a00100', '\x020100005000', '\x020100005000'),
	(1797724800000, 1797758990000, 1797759000000, 2, 16, 1, '\x020108000000', '\x0201e0dac9acd2680080808080a00600', '\x020180f7caacd2680080808080a00600', '\x0201000080808080c00c00', '\x0201000080808080a00600', '\x0201000080808080a00600'),
	(1797724800000, 1797758990000, 1797759000000, 2, 17, 1, '\x020108000000', '\x0201e0dac9acd2680080808080c00200', '\x020180f7caacd2680080808080c00200', '\x0201000080808080800500', '\x0201000080808080c00200', '\x0201000080808080c00200'),
	(1797724800000, 1797758990000, 1797759000000, 2, 18, 1, '\x020108000000', '\x0201e0dac9acd268010a00', '\x020180f7caacd268010a00', '\x020100000200', '\x020100010a00', '\x020100010a00'),
	(1797724800000, 1797758990000, 1797759000000, 2, 19, 1, '\x020108000000', '\x0201e0dac9acd268010600', '\x020180f7caacd268010600', '\x020100010c00', '\x020100010600', '\x020100010600'),
	(1797724800000, 1797758990000, 1797759000000, 2, 20, 1, '\x020108000000', '\x0201e0dac9acd268010800', '\x020180f7caacd268010800', '\x020100011000', '\x020100010800', '\x020100010800'),
	(1797724800000, 1797758990000, 1797759000000, 2, 21, 1, '\x020108000000', '\x0201e0dac9acd26800808080800800', '\x020180f7caacd26800808080800800', '\x02010000808080801000', '\x02010000808080800800', '\x02010000808080800800'),
	(1797724800000, 1797758990000, 1797759000000, 2, 22, 1, '\x020108000000', '\x0201e0dac9acd268003200', '\x020180f7caacd268003200', '\x020100006400', '\x020100003200', '\x020100003200'),
	(1797724800000, 1797758990000, 1797759000000, 2, 23, 1, '\x020108000000', '\x0201e0dac9acd26800808080804000', '\x020180f7caacd26800808080804000', '\x0201000080808080800100', '\x02010000808080804000', '\x02010000808080804000'),
	(1797724800000, 1797758990000, 1797759000000, 2, 24, 1, '\x020108000000', '\x0201e0dac9acd26800808080801000', '\x020180f7caacd26800808080801000', '\x02010000808080802000', '\x02010000808080801000', '\x02010000808080801000'),
	(1797724800000, 1797758990000, 1797759000000, 2, 25, 1, '\x020108000000', '\x0201e0dac9acd268000000', '\x020180f7caacd268000000', '\x020100000000', '\x020100000000', '\x020100000000'),
	(1797724800000, 1797758990000, 1797759000000, 2, 26, 1, '\x020108000000', '\x0201e0dac9acd26800d00f00', '\x020180f7caacd26800d00f00', '\x02010000a01f00', '\x02010000d00f00', '\x02010000d00f00'),
	(1797724800000, 1797758990000, 1797759000000, 2, 27, 1, '\x020108000000', '\x0201e0dac9acd26800a01f00', '\x020180f7caacd26800a01f00', '\x02010000c03e00', '\x02010000a01f00', '\x02010000a01f00'),
	(1797724800000, 1797759000000, 1797759000000, 1, 28, 1, '\x020104000000', '\x020180f7caacd268030200', '\x020180f7caacd268030200', '\x020100030200', '\x020100030200', '\x020100030200'),
	(1797724800000, 1797758760000, 1797759000000, 5, 29, 1, '\x02011400aa0100', '\x020180d1adacd268002c00', '\x020180f7caacd268002800', '\x02010000d20100', '\x020100002800', '\x020100002c00'),
	(1797724800000, 1797758760000, 1797759000000, 5, 30, 1, '\x020114001a00', '\x020180d1adacd268000800', '\x020180f7caacd268000400', '\x020100001e00', '\x020100000400', '\x020100000800'),
	(1797724800000, 1797758940000, 1797759330000, 3, 31, 1, '\x02010c000000', '\x0201c0cdc3acd268000600', '\x0201a09bf3acd268000e00', '\x020100002200', '\x020100000600', '\x020100000e00');
INSERT INTO public.series_leases (series_id, until) VALUES
	(9, 1797776100000),
	(12, 1797776100000),
	(11, 1797776100000),
	(8, 1797776100000),
	(10, 1797776100000),
	(18, 1797776100000),
	(20, 1797776100000),
	(19, 1797776100000),
	(22, 1797776100000),
	(24, 1797776100000),
	(21, 1797776100000),
	(23, 1797776100000),
	(15, 1797776100000),
	(17, 1797776100000),
	(13, 1797776100000),
	(16, 1797776100000),
	(14, 1797776100000),
	(26, 1797776100000),
	(27, 1797776100000),
	(25, 1797776100000),
	(7, 1797776100000),
	(3, 1797776100000),
	(4, 1797776100000),
	(6, 1797776100000),
	(5, 1797776100000),
	(29, 1797776100000),
	(30, 1797776100000),
	(31, 1797776100000);
INSERT INTO public.series_pieces (id, start, series_id, samples, data, shelf) OVERRIDING SYSTEM VALUE VALUES
	(65, 1797768000000, 1, 5, '\x0205c090e6b5d26880c0a90704ea03801300', 'checkResultsMs'),
	(66, 1797768000000, 2, 5, '\x0205c090e6b5d26880c0a907000201000e00', 'checkResultsMs'),
	(67, 1797768000000, 3, 2, '\x0202a09a82b6d26880a09c01000a800000', 'metricsMs'),
	(68, 1797768000000, 4, 2, '\x0202a09a82b6d26880a09c01008080808008800000', 'metricsMs'),
	(69, 1797768000000, 5, 2, '\x0202a09a82b6d26880a09c010000800000', 'metricsMs'),
	(70, 1797768000000, 6, 2, '\x0202a09a82b6d26880a09c010000800000', 'metricsMs'),
	(71, 1797768000000, 7, 2, '\x0202a09a82b6d26880a09c010002800000', 'metricsMs'),
	(72, 1797768000000, 8, 2, '\x0202a09a82b6d26880a09c010000800000', 'metricsMs'),
	(73, 1797768000000, 9, 2, '\x0202a09a82b6d26880a09c01029213803100', 'metricsMs'),
	(74, 1797768000000, 10, 2, '\x0202a09a82b6d26880a09c010000800000', 'metricsMs'),
	(75, 1797768000000, 11, 2, '\x0202a09a82b6d26880a09c010000800000', 'metricsMs'),
	(76, 1797768000000, 12, 2, '\x0202a09a82b6d26880a09c01029213803100', 'metricsMs'),
	(77, 1797768000000, 13, 2, '\x0202a09a82b6d26880a09c010080808080e003800000', 'metricsMs'),
	(78, 1797768000000, 14, 2, '\x0202a09a82b6d26880a09c010002800000', 'metricsMs'),
	(79, 1797768000000, 15, 2, '\x0202a09a82b6d26880a09c010050800000', 'metricsMs'),
	(80, 1797768000000, 16, 2, '\x0202a09a82b6d26880a09c010080808080a006800000', 'metricsMs'),
	(81, 1797768000000, 17, 2, '\x0202a09a82b6d26880a09c010080808080c002800000', 'metricsMs'),
	(82, 1797768000000, 18, 2, '\x0202a09a82b6d26880a09c01010a800000', 'metricsMs'),
	(83, 1797768000000, 19, 2, '\x0202a09a82b6d26880a09c010106800000', 'metricsMs'),
	(84, 1797768000000, 20, 2, '\x0202a09a82b6d26880a09c010108800000', 'metricsMs'),
	(85, 1797768000000, 21, 2, '\x0202a09a82b6d26880a09c01008080808008800000', 'metricsMs'),
	(86, 1797768000000, 22, 2, '\x0202a09a82b6d26880a09c010032800000', 'metricsMs'),
	(87, 1797768000000, 23, 2, '\x0202a09a82b6d26880a09c01008080808040800000', 'metricsMs'),
	(88, 1797768000000, 24, 2, '\x0202a09a82b6d26880a09c01008080808010800000', 'metricsMs'),
	(89, 1797768000000, 25, 2, '\x0202a09a82b6d26880a09c010000800000', 'metricsMs'),
	(90, 1797768000000, 26, 2, '\x0202a09a82b6d26880a09c0100d00f800000', 'metricsMs'),
	(91, 1797768000000, 27, 2, '\x0202a09a82b6d26880a09c0100a01f800000', 'metricsMs'),
	(92, 1797768000000, 28, 1, '\x0201c0b683b6d268030200', 'metricsMs'),
	(93, 1797768000000, 29, 5, '\x0205c090e6b5d26880c0a907018005800900', 'metricsMs'),
	(94, 1797768000000, 30, 5, '\x0205c090e6b5d26880c0a9070164800900', 'metricsMs'),
	(95, 1797768000000, 31, 2, '\x0202808dfcb5d26880bea907000e800a00', 'metricsMs'),
	(96, 1797768000000, 31, 1, '\x0201e0daabb6d268001800', 'metricsMs');
INSERT INTO public.series_usage (project_id, until, leases) VALUES
	('0aa6b6fdd58f89f5', 1797683400000, 1),
	('default', 1797683400000, 27),
	('0aa6b6fdd58f89f5', 1797766200000, 1),
	('default', 1797766200000, 27),
	('0aa6b6fdd58f89f5', 1797776100000, 1),
	('default', 1797776100000, 27);
INSERT INTO public.service_calls (project_id, service_id, dependency_id, peer, endpoint, answers, last_seen_at) VALUES
	('default', '44d01509358b67ca', '661ee33040df46a8', 'XyshgqkBSADc', '', 9, 1797769260000),
	('default', '661ee33040df46a8', 'c30f4d346437b25e', 'Two0gWKUk7rz', '', 0, 1797769260000);
INSERT INTO public.service_identities (project_id, name, namespace, cluster_namespace, environment, service_id) VALUES
	('default', 'api', '', '', '', '661ee33040df46a8'),
	('default', 'web', '', '', '', '44d01509358b67ca');
INSERT INTO public.sessions (token_hash, user_id, expires) VALUES
	('1f1f1645ed68c8bc33e21e59a7e8413f586f04e13b81abf75fa62f7921049589', '7ba6bed6f2d10caf', '2027-01-18 09:30:00+00'),
	('6cc6437ffdaa5b4239eb5820688213dcb05557e59c4bdde191ddd9fae3539913', '7ba6bed6f2d10caf', '2027-01-18 09:30:00+00'),
	('48f58a9f2be49c5a6a547c59b3670b6bde79ddeb7940be38d1cb34bc9ad36644', 'be994fe610b9205c', '2027-01-18 09:30:00+00'),
	('1ceb83ddce79fb7ca04b6834eb4bbba3fcef7b1effaf64272dc2f8482c2a1e06', '12177561bca048ba', '2027-01-18 09:30:00+00');
INSERT INTO public.settings (key, content) VALUES
	('setup-token', '{"value": null}'),
	('status-page', '{"value": {"file": null, "panel": {"title": "Acme", "domain": null, "siteUrl": null, "logoHash": null, "emailChannel": null}}}'),
	('series-marked-checkResultsMs', '{"value": true}'),
	('series-marked-metricsMs', '{"value": true}'),
	('series-horizon-checkResultsMs', '{"value": 1795132800000}'),
	('series-horizon-metricsMs', '{"value": 1795132800000}'),
	('run-rollups', '{"value": [1797768000000, 1797768000000, 1797724800000, 1797465600000]}'),
	('report-horizons', '{"value": [1763164800000, 1789948800000, 1797638400000]}');
INSERT INTO public.sites (id, project_id, domain, service_id, timezone, source, created_at, archived_at) OVERRIDING SYSTEM VALUE VALUES
	(1, 'default', 'acme.test', '44d01509358b67ca', 'Europe/Warsaw', 'panel', 1797672600000, NULL);
INSERT INTO public.slo_rounds (project_id, latest_at) VALUES
	('default', 1797769860000);
INSERT INTO public.slo_watches (service_id, project_id, served_at, burns, raised) VALUES
	('44d01509358b67ca', 'default', 1797769800000, false, '{}'),
	('661ee33040df46a8', 'default', 1797769800000, true, '{"availability": {"isOwn": true, "title": "50% of api requests fail", "blames": [], "detail": "The budget burns 50× too fast over 5 min and 48× too fast over 1 h. Objective: 99% of requests succeed", "percent": 50, "severity": "critical"}}');
INSERT INTO public.span_batches_1797638400 (first_ts, last_ts, id, ebpf, project_id, services, endpoints, traits, fastest, slowest, bloom, outlines, details) VALUES
	(1797676197998, 1797676199000, 259211604990326, false, 'default', '{1661793674,1661793674,-1863007009,-1863007009,-1863007009}', '{-851826238,-851826238,-124301636,1307691938,-124301636}', '{1,0,3,0,1}', '{40,35,30,10,31}', '{42,35,30,10,32}', '\x000010112a2440b2087718be21038a130510104175842d12998606012d500917', '\x010c001a06d7b107d981233d25646ddb562afbdf4c4ee0b67e596f0000000000000000d0070000409c000000000000011a06d7b107d981233d25646ddb562afb6b9e83c1de8770c3df4c4ee0b67e596f104a0f00b8880000000001000246a77ed978fe6a7723fcab11a8193e5bfaac55808856decc0000000000000000e803000028a00000000000000146a77ed978fe6a7723fcab11a8193e5b8063883b9b1e8e36faac55808856decc104a0f00b88800000000010002c35dc39271ca6e290a464673a7092a9c4b177463079e51a800000000000000000000000010a400000000000001c35dc39271ca6e290a464673a7092a9c19c72a77d18bcd324b177463079e51a8104a0f00b888000000000100021a06d7b107d981233d25646ddb562afb9267a606329ade576b9e83c1de8770c3f0a807003075000000000200011a06d7b107d981233d25646ddb562afb03f730a322f035ce9267a606329ade57104a0f0010270000000003000246a77ed978fe6a7723fcab11a8193e5bcdfcd8c2ce9978298063883b9b1e8e3608a5070018790000000004000146a77ed978fe6a7723fcab11a8193e5b46b54134250456c5cdfcd8c2ce997829104a0f00102700000000030002c35dc39271ca6e290a464673a7092a9c08bd357a35ac8a6319c72a77d18bcd3220a10700007d00000000040001c35dc39271ca6e290a464673a7092a9ce838d92ce9936c2b08bd357a35ac8a63104a0f001027000000000300025b5b2234346430313530393335386236376361222c22474554202f222c315d2c5b2234346430313530393335386236376361222c22474554202f222c305d2c5b2236363165653333303430646634366138222c22474554202f6f7264657273222c335d2c5b2236363165653333303430646634366138222c2253454c454354206f7264657273222c305d2c5b2236363165653333303430646634366138222c22474554202f6f7264657273222c315d5d', '\x01250000004dca310e002008c0c01651fcff8b0dc6c1a5b9a11000e14db446e749c1ec034dccb96a7f3c7590cd6ac3400c845fa5cc59b8f9b3d3f81e7a2abdf4167c58db6a62627b372bad9b60fcee65e3500aa51721c448df684678161b7cc582fc3042d80f4dc5496f3a468e2f2e31d19fb1710da6821055710f280867beddfb93aa4b3c5f028b261debc9d620cc531b9441770afbc4d4b5671110947bd32b087599c84d94bbb9bf039ca97e2d39ebf5817bff447e58d09256b4a60da5b4a2ac200ca60db3add7fd0708cf2044c7045375f192b3a247cf726941b0be661f3dd42528ddac5705c11bcfc84764b1881a0df2c622e6183371d6b64f7c3d9920caf1351eb8d739be476c7cadd86963fbf89a205f6e77db6c9b2d772fe9624130aabe29834693237ec449f71f638a61b74d7f8e94629aa66f');
INSERT INTO public.span_batches_1797724800 (first_ts, last_ts, id, ebpf, project_id, services, endpoints, traits, fastest, slowest, bloom, outlines, details) VALUES
	(1797758997998, 1797758999000, 1396710193762, false, 'default', '{1661793674,1661793674,-1863007009,-1863007009,-1863007009}', '{-851826238,-851826238,-124301636,1307691938,-124301636}', '{1,0,3,0,1}', '{40,35,30,10,31}', '{42,35,30,10,32}', '\x000010112a2440b2087718be21038a130510104175842d12998606012d500917', '\x010c00df4ad140849fcca51cc1c1870b74e0c7ef172d02f515d9160000000000000000d0070000409c00000000000001df4ad140849fcca51cc1c1870b74e0c7263e0845e101f041ef172d02f515d916104a0f00b88800000000010002d541719891bf10acf649b2bdbd056c095d9d2bfbee9124f80000000000000000e803000028a000000000000001d541719891bf10acf649b2bdbd056c09aa5817d8613e56d85d9d2bfbee9124f8104a0f00b88800000000010002f63ff7028bd889b8999d75d7b83addb367c34acd51e736b400000000000000000000000010a400000000000001f63ff7028bd889b8999d75d7b83addb34d422b44fca0c84b67c34acd51e736b4104a0f00b88800000000010002df4ad140849fcca51cc1c1870b74e0c7afc5c8198c8f826b263e0845e101f041f0a80700307500000000020001df4ad140849fcca51cc1c1870b74e0c797a44146139bc668afc5c8198c8f826b104a0f00102700000000030002d541719891bf10acf649b2bdbd056c0973ad41ba31e4a657aa5817d8613e56d808a50700187900000000040001d541719891bf10acf649b2bdbd056c09b07ced49c6ddfd6973ad41ba31e4a657104a0f00102700000000030002f63ff7028bd889b8999d75d7b83addb385bb932b9e48fca24d422b44fca0c84b20a10700007d00000000040001f63ff7028bd889b8999d75d7b83addb3649834e01a9c4c2085bb932b9e48fca2104a0f001027000000000300025b5b2234346430313530393335386236376361222c22474554202f222c315d2c5b2234346430313530393335386236376361222c22474554202f222c305d2c5b2236363165653333303430646634366138222c22474554202f6f7264657273222c335d2c5b2236363165653333303430646634366138222c2253454c454354206f7264657273222c305d2c5b2236363165653333303430646634366138222c22474554202f6f7264657273222c315d5d', '\x01250000004dca310e002008c0c01651fcff8b0dc6c1a5b9a11000e14db446e749c1ec034dccb96a7f3c7590cd6ac3400c845fa5cc59b8ce8f93d8f7d253e9a5b7e0c3da561313dbbb5969d304e3772f1b875228bd082146fa4633c2b3d8e06b1614fb11c2fed2d69c0ca66714f8e20a13fd191bd7622a095115f7809270e2dbbd3faabac4f339b068d2b31e6d03c23cb5411974a7b04f4cd37816014179308382d05489dc44b99ffb3bc099fad792b35e1fb8f74f14fb9416b4a415ad29a3256d4ac2c57461b6f5faf201c23308d131c1d47dbce4ace8c1b39c3b10ac6fd8470f4d05cad6ab6549f0c6338a119b58448d06796311738899386bbb27be1e4d10e5f81a5f78d039be476c7cadd9696b87f89aa0586cf3ed36dbe5f92e4b538251f56d15349a1cf1234efaff18530cbb6b8753a494d3347d03'),
	(1797768897998, 1797768899000, 80709385327975, false, 'default', '{1661793674,1661793674,-1863007009,-1863007009,-1863007009}', '{-851826238,-851826238,-124301636,1307691938,-124301636}', '{1,0,3,0,1}', '{40,35,30,10,31}', '{42,35,30,10,32}', '\x000010112a2440b2087718be21038a130510104175842d12998606012d500917', '\x010c00f9ef9c1bd2cdf5cb2a2aad844b86eb113082b49f68c029f50000000000000000d0070000409c00000000000001f9ef9c1bd2cdf5cb2a2aad844b86eb11d8217d18f630540d3082b49f68c029f5104a0f00b88800000000010002f6e2c64ddce12b919ddd7ec22ddff57b85788f0dfc26c2b70000000000000000e803000028a000000000000001f6e2c64ddce12b919ddd7ec22ddff57b9cdc7d5ec74fa79185788f0dfc26c2b7104a0f00b88800000000010002ecd7ac344860d0a42876f36de0939cc1efc502d72f87f38500000000000000000000000010a400000000000001ecd7ac344860d0a42876f36de0939cc114753e0a7d5ecab9efc502d72f87f385104a0f00b88800000000010002f9ef9c1bd2cdf5cb2a2aad844b86eb11f87c36fbe33769c4d8217d18f630540df0a80700307500000000020001f9ef9c1bd2cdf5cb2a2aad844b86eb1115aecea2337dab05f87c36fbe33769c4104a0f00102700000000030002f6e2c64ddce12b919ddd7ec22ddff57b2ada6e7b1a71d2bb9cdc7d5ec74fa79108a50700187900000000040001f6e2c64ddce12b919ddd7ec22ddff57bc8423885d17bd27d2ada6e7b1a71d2bb104a0f00102700000000030002ecd7ac344860d0a42876f36de0939cc121b2a5cce2ec3bd214753e0a7d5ecab920a10700007d00000000040001ecd7ac344860d0a42876f36de0939cc1a2a7ff1fc37b450521b2a5cce2ec3bd2104a0f001027000000000300025b5b2234346430313530393335386236376361222c22474554202f222c315d2c5b2234346430313530393335386236376361222c22474554202f222c305d2c5b2236363165653333303430646634366138222c22474554202f6f7264657273222c335d2c5b2236363165653333303430646634366138222c2253454c454354206f7264657273222c305d2c5b2236363165653333303430646634366138222c22474554202f6f7264657273222c315d5d', '\x01250000004dca310e002008c0c01651fcff8b0dc6c1a5b9a11000e14db446e749c1ec034dccb96a7f3c7590cd6ac3400c845fa5cc59b88913e7c7f7d253e9a5b7e0c3da561313dbbb5969dd04e3772f1b875228bd082146fa4633c2b3d8e02b16e48711c27e682a4e7ad331727c718989fe8c8d6b301584a88a7b404138f3edde9f545de2f9125834e9584fb606619edaa00cba53d827a6ae3d8b80a0dc9b5e41a8cb446ea2dccdfd1de04cf56bc959af0fdcfb27f2c3829694d28ad694514a9b82309836ccb65e5f3e407806213a2698aa8b979c153d7a964b0b82f535fbe8a12e41d97a9516046f3c231fb18945d46890371631c79889b3b67de2ebc904518eaff1c0bdcef13d62e36bc54e1bdbc7d704f972bbdf6e37bbdd7e972d1604a3ea9b32683439e2479c74ff31a61876dbf4e74829a669fa06'),
	(1797769797998, 1797769799000, 218421748683316, false, 'default', '{1661793674,1661793674,-1863007009,-1863007009,-1863007009}', '{-851826238,-851826238,-124301636,1307691938,-124301636}', '{1,0,3,0,1}', '{40,35,30,10,31}', '{42,35,52,10,53}', '\x000010112a2440b2087718be21038a130510104175842d12998606012d500917', '\x012100f4b057c999eb67db8053bcf3d22f17cfb8edc0a092f13e0a0000000000000000d0070000409c00000000000001f4b057c999eb67db8053bcf3d22f17cf8388216f3abc5146b8edc0a092f13e0a104a0f00b88800000000010002d629b7102a8950de89ceabc6ba36cb4ac527fc60139e91020000000000000000e803000028a000000000000001d629b7102a8950de89ceabc6ba36cb4a902b8f8760de4112c527fc60139e9102104a0f00b8880000000001000229052669630bac2e488df68b9a52a6f5ffbac7bdfd478d8f00000000000000000000000010a40000000000000129052669630bac2e488df68b9a52a6f582e58ec269baa8c6ffbac7bdfd478d8f104a0f00b88800000000010002f4b057c999eb67db8053bcf3d22f17cf6a957389c567ae678388216f3abc5146f0a80700307500000000020001f4b057c999eb67db8053bcf3d22f17cf20c4ea67866c4a936a957389c567ae67104a0f00102700000000030002d629b7102a8950de89ceabc6ba36cb4ae92d791408e3bcec902b8f8760de411208a50700187900000000040001d629b7102a8950de89ceabc6ba36cb4ae3606cd5920b82b4e92d791408e3bcec104a0f0010270000000003000229052669630bac2e488df68b9a52a6f524113df7fe9f7a5c82e58ec269baa8c620a10700007d0000000002000129052669630bac2e488df68b9a52a6f58ab98916e25e581a24113df7fe9f7a5c104a0f0010270000000003000298edcb85e3174a840d045bdb30ada07545f12e5fd21e608f0000000000000000389d0700e88000000000040001eefbc153ebd87dbe2e5c2a26c65c593777c0149c67f3a440000000000000000050990700d08400000000020001f6a699df87c4afb1138ceae41449640b68390453c13869d7000000000000000068950700b888000000000400012e5ff6f3b19104c0997544788d6d3691dae84d14b8081c8f000000000000000080910700a08c000000000200019c9abff855e1da776b04253e24d6988e9fcd40a7a2db3dd80000000000000000988d0700889000000000040001db267756a7ef34eaa1d55fa6b495fe1b8133e393770c93c40000000000000000b0890700709400000000020001b32e7f255ada3b2a45b896d8c32eeb6cf0e62203f9675a1e0000000000000000c8850700589800000000040001067c0804b0fe06f71c5d8737044002a903afa7501c2723160000000000000000e0810700409c00000000020001c3e6d199035357bd4c796e01086115e5b7829c03fa0710740000000000000000f87d070028a000000000040001df8eda9371c33d73f7617f4b0d785ff11e724064e68cdc660000000000000000107a070010a4000000000200017ec031a78c33f6a1aca6f714e2bfbec019f6a26d50dafeaf000000000000000028760700f8a700000000040001a1acdaa3c69b5490c9f77c6ff6ee55878475a338f6a63cc0000000000000000040720700e0ab00000000020001f20567c3ae2347e3618bd95aa012640b1b43192dc8c491980000000000000000586e0700c8af000000000400017ecf944fcf60c7d3de114b655871a070bd70e5f08604d96a0000000000000000706a0700b0b300000000020001eabbc794fa4a0158beb37d48d6ddebabfdecf9cddc92ac3500000000000000008866070098b70000000004000132c13f7996994137af1bd94ca0af8d2e7c9a8dc4b8b24b2a0000000000000000a062070080bb00000000020001cf6e76b0f90c33ec99695caf5e728939645d816704b8c4fc0000000000000000b85e070068bf0000000004000125268b93569fdbac849ee222754cfe7848a9d9b3bb27644b0000000000000000d05a070050c300000000020001d6f4233fae6a5e62a3b23268760d2f95f9144696288b9dee0000000000000000e856070038c7000000000400014e191cc1681ccf98cd9abb0fba99a6e0a6b6a966f7e543b500000000000000000053070020cb00000000020001f132a68c81ef449c154a2f917e1c4ff61c1777e34dd052600000000000000000184f070008cf000000000400015b5b2234346430313530393335386236376361222c22474554202f222c315d2c5b2234346430313530393335386236376361222c22474554202f222c305d2c5b2236363165653333303430646634366138222c22474554202f6f7264657273222c335d2c5b2236363165653333303430646634366138222c2253454c454354206f7264657273222c305d2c5b2236363165653333303430646634366138222c22474554202f6f7264657273222c315d5d', '\x012a000000ad8a3b0a002014c3d267fddcffc4527173756808a45000a5838ab5e09a04721e4846ee63ae4753fe6d03b593cb6ac33010457fa5dcf5e026cac38f7de9aa74d35df042b1a789896d39d2384d08fef7a2249442e94eda88619074cf0c9c2b2c3b33da8a1d8acd158eeda9a938e975c728f0c55b4cf4a7ad87065349f0b7fc3ba0241cf872abf7224362f938b293a463d99b1a847bd78cc2a05b0adb44d7b565e74010ee752f20d4dbc45d9c7077af6f0183ae7e3d1a8c9547dcfb278acd8ce6a468414b5a91a2754938e976bc63bdbe7c80f00c822726e8aaf33f0dc6c9ceb23bb620185bb3f50cf516b45a2e5449b0da328a2bd6fe70a265746fec9cdef99d0cc6b44f7cdeebd109fbd1f8c4bddcd7f7581b9f2b1ea431bd1fcda198a7799aaef334cf56b319418bd8663b8a87bce2e772d2fd9731f965b74d7ff029e54498cf82932df32c08d92202d93a08d92a02d93208591a814c0521cb2390053140cdc39365410c50110cc88218a02218900531404530200b62808a604016c480450403d200064cd337');
INSERT INTO public.span_rollups (bucket, tier, list, ebpf, project_id, service_id, data) VALUES
	(1797676140000, 0, 2, false, 'default', '44d01509358b67ca', '\x01175b2268747470222c22222c22222c22617069222c22225d00a8b4068c020300'),
	(1797676140000, 0, 1, false, 'default', '44d01509358b67ca', '\x0105474554202f00f8c007900202010100'),
	(1797676140000, 0, 0, false, 'default', '44d01509358b67ca', '\x010000f8c007900202010100'),
	(1797676140000, 0, 2, false, 'default', '661ee33040df46a8', '\x012f5b226461746162617365222c22706f737467726573716c222c226f7264657273222c2264623a35343332222c22225d00b0ea01ec010300'),
	(1797676140000, 0, 1, false, 'default', '661ee33040df46a8', '\x010b474554202f6f726465727301c8d6058802010101010100'),
	(1797676140000, 0, 0, false, 'default', '661ee33040df46a8', '\x010001c8d6058802010101010100'),
	(1797675900000, 1, 2, false, 'default', '44d01509358b67ca', '\x01175b2268747470222c22222c22222c22617069222c22225d00a8b4068c020300'),
	(1797675900000, 1, 1, false, 'default', '44d01509358b67ca', '\x0105474554202f00f8c007900202010100'),
	(1797675900000, 1, 0, false, 'default', '44d01509358b67ca', '\x010000f8c007900202010100'),
	(1797675900000, 1, 2, false, 'default', '661ee33040df46a8', '\x012f5b226461746162617365222c22706f737467726573716c222c226f7264657273222c2264623a35343332222c22225d00b0ea01ec010300'),
	(1797675900000, 1, 1, false, 'default', '661ee33040df46a8', '\x010b474554202f6f726465727301c8d6058802010101010100'),
	(1797675900000, 1, 0, false, 'default', '661ee33040df46a8', '\x010001c8d6058802010101010100'),
	(1797674400000, 2, 2, false, 'default', '44d01509358b67ca', '\x01175b2268747470222c22222c22222c22617069222c22225d00a8b4068c020300'),
	(1797674400000, 2, 1, false, 'default', '44d01509358b67ca', '\x0105474554202f00f8c007900202010100'),
	(1797674400000, 2, 0, false, 'default', '44d01509358b67ca', '\x010000f8c007900202010100'),
	(1797674400000, 2, 2, false, 'default', '661ee33040df46a8', '\x012f5b226461746162617365222c22706f737467726573716c222c226f7264657273222c2264623a35343332222c22225d00b0ea01ec010300'),
	(1797674400000, 2, 1, false, 'default', '661ee33040df46a8', '\x010b474554202f6f726465727301c8d6058802010101010100'),
	(1797674400000, 2, 0, false, 'default', '661ee33040df46a8', '\x010001c8d6058802010101010100'),
	(1797660000000, 3, 2, false, 'default', '44d01509358b67ca', '\x01175b2268747470222c22222c22222c22617069222c22225d00a8b4068c020300'),
	(1797660000000, 3, 1, false, 'default', '44d01509358b67ca', '\x0105474554202f00f8c007900202010100'),
	(1797660000000, 3, 0, false, 'default', '44d01509358b67ca', '\x010000f8c007900202010100'),
	(1797660000000, 3, 2, false, 'default', '661ee33040df46a8', '\x012f5b226461746162617365222c22706f737467726573716c222c226f7264657273222c2264623a35343332222c22225d00b0ea01ec010300'),
	(1797660000000, 3, 1, false, 'default', '661ee33040df46a8', '\x010b474554202f6f726465727301c8d6058802010101010100'),
	(1797660000000, 3, 0, false, 'default', '661ee33040df46a8', '\x010001c8d6058802010101010100'),
	(1797758940000, 0, 2, false, 'default', '44d01509358b67ca', '\x01175b2268747470222c22222c22222c22617069222c22225d00a8b4068c020300'),
	(1797758940000, 0, 1, false, 'default', '44d01509358b67ca', '\x0105474554202f00f8c007900202010100'),
	(1797758940000, 0, 0, false, 'default', '44d01509358b67ca', '\x010000f8c007900202010100'),
	(1797758940000, 0, 2, false, 'default', '661ee33040df46a8', '\x012f5b226461746162617365222c22706f737467726573716c222c226f7264657273222c2264623a35343332222c22225d00b0ea01ec010300'),
	(1797758940000, 0, 1, false, 'default', '661ee33040df46a8', '\x010b474554202f6f726465727301c8d6058802010101010100'),
	(1797758940000, 0, 0, false, 'default', '661ee33040df46a8', '\x010001c8d6058802010101010100'),
	(1797758700000, 1, 2, false, 'default', '44d01509358b67ca', '\x01175b2268747470222c22222c22222c22617069222c22225d00a8b4068c020300'),
	(1797758700000, 1, 1, false, 'default', '44d01509358b67ca', '\x0105474554202f00f8c007900202010100'),
	(1797758700000, 1, 0, false, 'default', '44d01509358b67ca', '\x010000f8c007900202010100'),
	(1797758700000, 1, 2, false, 'default', '661ee33040df46a8', '\x012f5b226461746162617365222c22706f737467726573716c222c226f7264657273222c2264623a35343332222c22225d00b0ea01ec010300'),
	(1797758700000, 1, 1, false, 'default', '661ee33040df46a8', '\x010b474554202f6f726465727301c8d6058802010101010100'),
	(1797758700000, 1, 0, false, 'default', '661ee33040df46a8', '\x010001c8d6058802010101010100'),
	(1797757200000, 2, 2, false, 'default', '44d01509358b67ca', '\x01175b2268747470222c22222c22222c22617069222c22225d00a8b4068c020300'),
	(1797757200000, 2, 1, false, 'default', '44d01509358b67ca', '\x0105474554202f00f8c007900202010100'),
	(1797757200000, 2, 0, false, 'default', '44d01509358b67ca', '\x010000f8c007900202010100'),
	(1797757200000, 2, 2, false, 'default', '661ee33040df46a8', '\x012f5b226461746162617365222c22706f737467726573716c222c226f7264657273222c2264623a35343332222c22225d00b0ea01ec010300'),
	(1797757200000, 2, 1, false, 'default', '661ee33040df46a8', '\x010b474554202f6f726465727301c8d6058802010101010100'),
	(1797757200000, 2, 0, false, 'default', '661ee33040df46a8', '\x010001c8d6058802010101010100'),
	(1797746400000, 3, 2, false, 'default', '44d01509358b67ca', '\x01175b2268747470222c22222c22222c22617069222c22225d00a8b4068c020300'),
	(1797746400000, 3, 1, false, 'default', '44d01509358b67ca', '\x0105474554202f00f8c007900202010100'),
	(1797746400000, 3, 0, false, 'default', '44d01509358b67ca', '\x010000f8c007900202010100'),
	(1797746400000, 3, 2, false, 'default', '661ee33040df46a8', '\x012f5b226461746162617365222c22706f737467726573716c222c226f7264657273222c2264623a35343332222c22225d00b0ea01ec010300'),
	(1797746400000, 3, 1, false, 'default', '661ee33040df46a8', '\x010b474554202f6f726465727301c8d6058802010101010100'),
	(1797746400000, 3, 0, false, 'default', '661ee33040df46a8', '\x010001c8d6058802010101010100'),
	(1797768840000, 0, 2, false, 'default', '44d01509358b67ca', '\x01175b2268747470222c22222c22222c22617069222c22225d00a8b4068c020300'),
	(1797768840000, 0, 1, false, 'default', '44d01509358b67ca', '\x0105474554202f00f8c007900202010100'),
	(1797768840000, 0, 0, false, 'default', '44d01509358b67ca', '\x010000f8c007900202010100'),
	(1797768840000, 0, 2, false, 'default', '661ee33040df46a8', '\x012f5b226461746162617365222c22706f737467726573716c222c226f7264657273222c2264623a35343332222c22225d00b0ea01ec010300'),
	(1797768840000, 0, 1, false, 'default', '661ee33040df46a8', '\x010b474554202f6f726465727301c8d6058802010101010100'),
	(1797768840000, 0, 0, false, 'default', '661ee33040df46a8', '\x010001c8d6058802010101010100'),
	(1797768600000, 1, 2, false, 'default', '44d01509358b67ca', '\x01175b2268747470222c22222c22222c22617069222c22225d00a8b4068c020300'),
	(1797768600000, 1, 1, false, 'default', '44d01509358b67ca', '\x0105474554202f00f8c007900202010100'),
	(1797768600000, 1, 0, false, 'default', '44d01509358b67ca', '\x010000f8c007900202010100'),
	(1797768600000, 1, 2, false, 'default', '661ee33040df46a8', '\x012f5b226461746162617365222c22706f737467726573716c222c226f7264657273222c2264623a35343332222c22225d00b0ea01ec010300'),
	(1797768600000, 1, 1, false, 'default', '661ee33040df46a8', '\x010b474554202f6f726465727301c8d6058802010101010100'),
	(1797768600000, 1, 0, false, 'default', '661ee33040df46a8', '\x010001c8d6058802010101010100'),
	(1797768000000, 2, 2, false, 'default', '44d01509358b67ca', '\x01175b2268747470222c22222c22222c22617069222c22225d00a8b4068c020300'),
	(1797768000000, 2, 1, false, 'default', '44d01509358b67ca', '\x0105474554202f00f8c007900202010100'),
	(1797768000000, 2, 0, false, 'default', '44d01509358b67ca', '\x010000f8c007900202010100'),
	(1797768000000, 2, 2, false, 'default', '661ee33040df46a8', '\x012f5b226461746162617365222c22706f737467726573716c222c226f7264657273222c2264623a35343332222c22225d00b0ea01ec010300'),
	(1797768000000, 2, 1, false, 'default', '661ee33040df46a8', '\x010b474554202f6f726465727301c8d6058802010101010100'),
	(1797768000000, 2, 0, false, 'default', '661ee33040df46a8', '\x010001c8d6058802010101010100'),
	(1797768000000, 3, 2, false, 'default', '44d01509358b67ca', '\x01175b2268747470222c22222c22222c22617069222c22225d00a8b4068c020300'),
	(1797768000000, 3, 1, false, 'default', '44d01509358b67ca', '\x0105474554202f00f8c007900202010100'),
	(1797768000000, 3, 0, false, 'default', '44d01509358b67ca', '\x010000f8c007900202010100'),
	(1797768000000, 3, 2, false, 'default', '661ee33040df46a8', '\x012f5b226461746162617365222c22706f737467726573716c222c226f7264657273222c2264623a35343332222c22225d00b0ea01ec010300'),
	(1797768000000, 3, 1, false, 'default', '661ee33040df46a8', '\x010b474554202f6f726465727301c8d6058802010101010100'),
	(1797768000000, 3, 0, false, 'default', '661ee33040df46a8', '\x010001c8d6058802010101010100');
INSERT INTO public.span_tally_names (service_id, kind, name, seen_at) VALUES
	('44d01509358b67ca', 'route', 'GET /', 1797768900000),
	('44d01509358b67ca', 'peer', '["http","","","api",""]', 1797768900000),
	('661ee33040df46a8', 'endpoint', 'GET /orders', 1797768900000),
	('661ee33040df46a8', 'peer', '["database","postgresql","orders","db:5432",""]', 1797768900000);
INSERT INTO public.span_traces_1797638400 (trace, last_ts, batch_id) VALUES
	(494676558719960, 1797676199000, 259211604990326),
	(3800418201588780, 1797676199000, 259211604990326),
	(1992700924740789, 1797676199000, 259211604990326);
INSERT INTO public.span_traces_1797724800 (trace, last_ts, batch_id) VALUES
	(2014814522780770, 1797758999000, 1396710193762),
	(3082657692548261, 1797758999000, 1396710193762),
	(1258928799372299, 1797758999000, 1396710193762),
	(2266972210011866, 1797768899000, 80709385327975),
	(2545871681937130, 1797768899000, 80709385327975),
	(3682593693453413, 1797768899000, 80709385327975),
	(1307337776459796, 1797769799000, 218421748683316),
	(812159269313428, 1797769799000, 218421748683316),
	(4161032924236507, 1797769799000, 218421748683316),
	(227357646056177, 1797769799000, 218421748683316),
	(3343662868341897, 1797769799000, 218421748683316),
	(1162856281000890, 1797769799000, 218421748683316),
	(492719671358033, 1797769799000, 218421748683316),
	(531267879125753, 1797769799000, 218421748683316),
	(1275167527062257, 1797769799000, 218421748683316),
	(2674646221901894, 1797769799000, 218421748683316),
	(49665739195486, 1797769799000, 218421748683316),
	(2047716040524376, 1797769799000, 218421748683316),
	(3706601818776194, 1797769799000, 218421748683316),
	(3343474980833377, 1797769799000, 218421748683316),
	(3698165223325975, 1797769799000, 218421748683316),
	(2118149259469800, 1797769799000, 218421748683316),
	(1357654581667747, 1797769799000, 218421748683316),
	(3934427014490867, 1797769799000, 218421748683316),
	(909962745662489, 1797769799000, 218421748683316),
	(644784775412437, 1797769799000, 218421748683316),
	(688531103229396, 1797769799000, 218421748683316),
	(357576837919223, 1797769799000, 218421748683316),
	(3272098596612472, 1797769799000, 218421748683316),
	(1915993499831146, 1797769799000, 218421748683316);
INSERT INTO public.subscribers (id, email, requested_at, confirmed_at, last_error) VALUES
	('reader', 'reader@acme.test', 1797672600000, 1797672600000, NULL);
INSERT INTO public.tallied_checks (serial, check_id, service_id, project_id) VALUES
	(1, '099f220a9b2904fa', NULL, NULL);
INSERT INTO public.tokens (id, hash, label, scope, project_id, created_at, last_used_at) VALUES
	('3d96a57e646abc25', '0e13140fb23d53acab839fea2f077a633fd5cab3fccdf91190e46987143591c1', 'read', 'read', NULL, 1797672600000, NULL),
	('590dd57448304ea0', '2ed787f24f5fa4649ddf7a701efdcbf95f7e9f973182bb5a3cff545918fbfab9', 'write', 'write', '0aa6b6fdd58f89f5', 1797672600000, NULL),
	('46fa57c224ba00a6', '2b8235f5c2adea0184fe8919e78c5d3bc9513e45fa9cff805a9ad6bbd4956008', 'deploy', 'deploy', NULL, 1797672600000, 1797768780000),
	('f07f590cda045913', '47b8cd4aeab811c1f3b1c66d08b0edcd911970e4b2badab440a2bda9b6e1804a', 'agent', 'agent', NULL, 1797672600000, 1797769800000);
INSERT INTO public.trace_witnesses (id, project_id, trace_ids, is_news, attempt, due_at) OVERRIDING SYSTEM VALUE VALUES
	(6, 'default', '{f4b057c999eb67db8053bcf3d22f17cf,d629b7102a8950de89ceabc6ba36cb4a,29052669630bac2e488df68b9a52a6f5,98edcb85e3174a840d045bdb30ada075,eefbc153ebd87dbe2e5c2a26c65c5937,f6a699df87c4afb1138ceae41449640b,2e5ff6f3b19104c0997544788d6d3691,9c9abff855e1da776b04253e24d6988e,db267756a7ef34eaa1d55fa6b495fe1b,b32e7f255ada3b2a45b896d8c32eeb6c,067c0804b0fe06f71c5d8737044002a9,c3e6d199035357bd4c796e01086115e5,df8eda9371c33d73f7617f4b0d785ff1,7ec031a78c33f6a1aca6f714e2bfbec0,a1acdaa3c69b5490c9f77c6ff6ee5587,f20567c3ae2347e3618bd95aa012640b}', false, 0, 1797769800000);
INSERT INTO public.traffic_days (site_id, starts_at, ends_at, first_ts, last_ts, visitors, visits, views, bounces, duration, expired) VALUES
	(1, 1797634800000, 1797721200000, 1797676200000, 1797676200000, 1, 1, 2, 0, 0, false),
	(1, 1797721200000, 1797807600000, 1797759000000, 1797768900000, 1, 2, 4, 0, 0, false);
INSERT INTO public.traffic_names (site_id, id, used_at, name) VALUES
	(1, 1, 1798848000000, '/'),
	(1, 2, 1798848000000, 'news.test'),
	(1, 3, 1798848000000, 'Desktop'),
	(1, 4, 1798848000000, 'Chrome'),
	(1, 5, 1798848000000, 'Windows'),
	(1, 6, 1798848000000, 'letter'),
	(1, 7, 1798848000000, '/cart'),
	(1, 8, 1798848000000, 'signup'),
	(1, 9, 1798848000000, '{"plan":"free"}'),
	(1, 10, 1798848000000, '{"plan":"pro"}');
INSERT INTO public.traffic_parts (site_id, day, part, data) VALUES
	(1, 1797634800000, 'quarters', '\x012e010102000000'),
	(1, 1797634800000, 'raw.time', '\x0104c0b67702c0b67702c0b67702'),
	(1, 1797634800000, 'raw.event', '\x0101000008'),
	(1, 1797634800000, 'raw.path', '\x0101010707'),
	(1, 1797634800000, 'raw.properties', '\x0101000009'),
	(1, 1797634800000, 'raw.entryPage', '\x010101'),
	(1, 1797634800000, 'raw.exitPage', '\x010107'),
	(1, 1797634800000, 'raw.referrer', '\x010102'),
	(1, 1797634800000, 'raw.country', '\x010100'),
	(1, 1797634800000, 'raw.device', '\x010103'),
	(1, 1797634800000, 'raw.browser', '\x010104'),
	(1, 1797634800000, 'raw.operatingSystem', '\x010105'),
	(1, 1797634800000, 'raw.utmSource', '\x010106'),
	(1, 1797634800000, 'raw.utmMedium', '\x010100'),
	(1, 1797634800000, 'raw.utmCampaign', '\x010100'),
	(1, 1797634800000, 'raw.size', '\x010103'),
	(1, 1797634800000, 'raw.returning', '\x010100'),
	(1, 1797634800000, 'raw.visitor', '\x010888bce10849f12543'),
	(1, 1797634800000, 'pages', '\x01010101060101'),
	(1, 1797634800000, 'entryPages', '\x01010102'),
	(1, 1797634800000, 'exitPages', '\x01070102'),
	(1, 1797634800000, 'referrers', '\x01020102'),
	(1, 1797634800000, 'countries', '\x01'),
	(1, 1797634800000, 'devices', '\x01030102'),
	(1, 1797634800000, 'browsers', '\x01040102'),
	(1, 1797634800000, 'operatingSystems', '\x01050102'),
	(1, 1797634800000, 'utmSources', '\x01060102'),
	(1, 1797634800000, 'utmMediums', '\x01'),
	(1, 1797634800000, 'utmCampaigns', '\x01'),
	(1, 1797634800000, 'events', '\x01080101'),
	(1, 1797721200000, 'quarters', '\x012a0101020000003501010200000b0100'),
	(1, 1797721200000, 'raw.time', '\x010440c8400240c8400240c8400220d8d70220d8d70220d8d702'),
	(1, 1797721200000, 'raw.event', '\x0101000008000008'),
	(1, 1797721200000, 'raw.path', '\x0101010707010707'),
	(1, 1797721200000, 'raw.properties', '\x010100000a000009'),
	(1, 1797721200000, 'raw.entryPage', '\x01010101'),
	(1, 1797721200000, 'raw.exitPage', '\x01010707'),
	(1, 1797721200000, 'raw.referrer', '\x01010202'),
	(1, 1797721200000, 'raw.country', '\x01010000'),
	(1, 1797721200000, 'raw.device', '\x01010303'),
	(1, 1797721200000, 'raw.browser', '\x01010404'),
	(1, 1797721200000, 'raw.operatingSystem', '\x01010505'),
	(1, 1797721200000, 'raw.utmSource', '\x01010606'),
	(1, 1797721200000, 'raw.utmMedium', '\x01010000'),
	(1, 1797721200000, 'raw.utmCampaign', '\x01010000'),
	(1, 1797721200000, 'raw.size', '\x01010303'),
	(1, 1797721200000, 'raw.returning', '\x01010001'),
	(1, 1797721200000, 'raw.visitor', '\x010804efca509575144304efca5095751443'),
	(1, 1797721200000, 'pages', '\x01010102060102'),
	(1, 1797721200000, 'entryPages', '\x01010104'),
	(1, 1797721200000, 'exitPages', '\x01070104'),
	(1, 1797721200000, 'referrers', '\x01020104'),
	(1, 1797721200000, 'countries', '\x01'),
	(1, 1797721200000, 'devices', '\x01030104'),
	(1, 1797721200000, 'browsers', '\x01040104'),
	(1, 1797721200000, 'operatingSystems', '\x01050104'),
	(1, 1797721200000, 'utmSources', '\x01060104'),
	(1, 1797721200000, 'utmMediums', '\x01'),
	(1, 1797721200000, 'utmCampaigns', '\x01'),
	(1, 1797721200000, 'events', '\x01080102');
INSERT INTO public.view_origins (site_id, id, ends_at, address_mark, sender_mark, forwarded, proxy) OVERRIDING SYSTEM VALUE VALUES
	(1, 3, 1797807600000, 998, 3835, false, NULL),
	(1, 4, 1797807600000, 998, 3835, false, NULL),
	(1, 5, 1797807600000, 998, 3835, false, NULL),
	(1, 6, 1797807600000, 998, 3835, false, NULL),
	(1, 7, 1797807600000, 998, 3835, false, NULL),
	(1, 8, 1797807600000, 998, 3835, false, NULL);
INSERT INTO public.visitor_salts (site_id, ends_at, salt) VALUES
	(1, 1797807600000, '4a7714dd6e5dcb8d76ed91425c9d7829');
INSERT INTO public.vital_pages (site_id, span, start, device, measures, path_id) VALUES
	(1, 86400000, 1797638400000, 'Desktop', '\x01000000809f49e602010001000080f104a102010002000080e1eb17c5030100', 1),
	(1, 3600000, 1797674400000, 'Desktop', '\x01000000809f49e602010001000080f104a102010002000080e1eb17c5030100', 1),
	(1, 60000, 1797676200000, 'Desktop', '\x01000000809f49e602010001000080f104a102010002000080e1eb17c5030100', 1),
	(1, 3600000, 1797757200000, 'Desktop', '\x01000000e0fb73f202010001000080f104a102010002000080e1eb17c5030100', 1),
	(1, 60000, 1797759000000, 'Desktop', '\x01000000e0fb73f202010001000080f104a102010002000080e1eb17c5030100', 1),
	(1, 86400000, 1797724800000, 'Desktop', '\x01000100a0d49202f2020108010001000080e209a102020002000080c2d72fc5030200', 1),
	(1, 3600000, 1797768000000, 'Desktop', '\x01000100c0d89e01fa02010001000080f104a102010002000080e1eb17c5030100', 1),
	(1, 60000, 1797768900000, 'Desktop', '\x01000100c0d89e01fa02010001000080f104a102010002000080e1eb17c5030100', 1);
INSERT INTO public.vital_paths (id, site_id, digest, path, last_day) OVERRIDING SYSTEM VALUE VALUES
	(1, 1, '50e29cf3-a75b-fc75-85a8-5185e8c1725c', '/cart', 1797724800000);
INSERT INTO public.vital_reports (site_id, id, report) OVERRIDING SYSTEM VALUE VALUES
	(1, 4, '{"siteId":1,"ts":1797769800000,"path":"/cart","device":"Desktop","metrics":{"LCP":3300,"INP":80,"CLS":0.05}}');
INSERT INTO public.vital_totals (site_id, span, start, device, measures, page_counts) VALUES
	(1, 86400000, 1797638400000, 'Desktop', '\x01000000809f49e602010001000080f104a102010002000080e1eb17c5030100', '\x010103'),
	(1, 3600000, 1797674400000, 'Desktop', '\x01000000809f49e602010001000080f104a102010002000080e1eb17c5030100', '\x010103'),
	(1, 60000, 1797676200000, 'Desktop', '\x01000000809f49e602010001000080f104a102010002000080e1eb17c5030100', '\x010103'),
	(1, 3600000, 1797757200000, 'Desktop', '\x01000000e0fb73f202010001000080f104a102010002000080e1eb17c5030100', '\x010103'),
	(1, 60000, 1797759000000, 'Desktop', '\x01000000e0fb73f202010001000080f104a102010002000080e1eb17c5030100', '\x010103'),
	(1, 86400000, 1797724800000, 'Desktop', '\x01000100a0d49202f2020108010001000080e209a102020002000080c2d72fc5030200', '\x010106'),
	(1, 3600000, 1797768000000, 'Desktop', '\x01000100c0d89e01fa02010001000080f104a102010002000080e1eb17c5030100', '\x010103'),
	(1, 60000, 1797768900000, 'Desktop', '\x01000100c0d89e01fa02010001000080f104a102010002000080e1eb17c5030100', '\x010103');
SELECT pg_catalog.setval('public.alert_changes_id_seq', 2, true);
SELECT pg_catalog.setval('public.bulletin_updates_position_seq', 1, true);
SELECT pg_catalog.setval('public.changes_serial_seq', 2, true);
SELECT pg_catalog.setval('public.checks_serial_seq', 2, true);
SELECT pg_catalog.setval('public.dirty_marks_id_seq', 24, true);
SELECT pg_catalog.setval('public.error_reports_id_seq', 4, true);
SELECT pg_catalog.setval('public.heartbeat_run_queue_id_seq', 1, false);
SELECT pg_catalog.setval('public.hit_batches_id_seq', 12, true);
SELECT pg_catalog.setval('public.host_check_queue_id_seq', 1, false);
SELECT pg_catalog.setval('public.incident_timeline_id_seq', 4, true);
SELECT pg_catalog.setval('public.log_batches_id_seq', 13, true);
SELECT pg_catalog.setval('public.log_patterns_key_seq', 2, true);
SELECT pg_catalog.setval('public.outbox_id_seq', 2, true);
SELECT pg_catalog.setval('public.ping_queue_id_seq', 1, true);
SELECT pg_catalog.setval('public.run_groups_key_seq', -1, false);
SELECT pg_catalog.setval('public.series_batches_id_seq', 25, true);
SELECT pg_catalog.setval('public.series_id_seq', 31, true);
SELECT pg_catalog.setval('public.series_marks_id_seq', 4, true);
SELECT pg_catalog.setval('public.series_pieces_id_seq', 96, true);
SELECT pg_catalog.setval('public.sites_id_seq', 1, true);
SELECT pg_catalog.setval('public.trace_witnesses_id_seq', 6, true);
SELECT pg_catalog.setval('public.view_origins_id_seq', 8, true);
SELECT pg_catalog.setval('public.vital_paths_id_seq', 1, true);
SELECT pg_catalog.setval('public.vital_reports_id_seq', 4, true);
