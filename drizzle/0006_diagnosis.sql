CREATE TABLE "rewordings" (
	"gist" text PRIMARY KEY NOT NULL,
	"project_id" text NOT NULL,
	"incident_id" text,
	"findings" text NOT NULL,
	"asked_at" bigint NOT NULL,
	"calls" integer NOT NULL,
	"waiting" boolean NOT NULL,
	"prose" jsonb
);
--> statement-breakpoint
CREATE TABLE "diagnosis_agenda" (
	"incident_id" text PRIMARY KEY NOT NULL,
	"project_id" text NOT NULL,
	"due_at" bigint,
	"holds_until" bigint,
	"runs" integer DEFAULT 0 NOT NULL,
	"ran_at" bigint DEFAULT 0 NOT NULL,
	"leased_until" timestamp with time zone
);
--> statement-breakpoint
ALTER TABLE "changes" ADD COLUMN "verdict" text;--> statement-breakpoint
ALTER TABLE "changes" ADD COLUMN "reasons" jsonb DEFAULT '[]'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "changes" ADD COLUMN "compared" jsonb DEFAULT '[]'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "changes" ADD COLUMN "watch_ms" integer;--> statement-breakpoint
ALTER TABLE "changes" ADD COLUMN "judge_at" bigint;--> statement-breakpoint
ALTER TABLE "services" ADD COLUMN "deploy_watch_ms" integer;--> statement-breakpoint
ALTER TABLE "rewordings" ADD CONSTRAINT "rewordings_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "rewordings" ADD CONSTRAINT "rewordings_incident_id_incidents_id_fk" FOREIGN KEY ("incident_id") REFERENCES "public"."incidents"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "diagnosis_agenda" ADD CONSTRAINT "diagnosis_agenda_incident_id_incidents_id_fk" FOREIGN KEY ("incident_id") REFERENCES "public"."incidents"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "diagnosis_agenda" ADD CONSTRAINT "diagnosis_agenda_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "rewordings_incident_id_index" ON "rewordings" USING btree ("incident_id");--> statement-breakpoint
CREATE INDEX "rewordings_project_id_asked_at_index" ON "rewordings" USING btree ("project_id","asked_at");--> statement-breakpoint
CREATE INDEX "rewordings_asked_at_index" ON "rewordings" USING btree ("asked_at") WHERE waiting;--> statement-breakpoint
CREATE INDEX "changes_judge_at_index" ON "changes" USING btree ("judge_at") WHERE judge_at is not null;